"""What may be done to the battle as a whole: deeds, modifiers, reinforcements and withdrawal."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, concession, edit, pick_side, picked_side, usual
from warroom.engine.board import Point
from warroom.engine.errors import BadInput, Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Field, Filled, Flag, Number, Option, Pick, Spot, Text, options
from warroom.engine.models import UNITS_LIMIT, validate
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.ground.measured.geometry import centre
from warroom.mechanics.modifier_acts import Grant, ModifierActs
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudgewar.book import deployment, setup
from warroom.rules.fudgewar.book.ambush import known
from warroom.rules.fudgewar.book.combat import attacks
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Mine, Rolls, State, by_squad
from warroom.rules.fudgewar.interface import naming
from warroom.rules.fudgewar.interface.naming import distinct, figure_options
from warroom.rules.fudgewar.scenario.model import unlisted
from warroom.rules.fudgewar.scenario.traits import LEVELS
from warroom.rules.fudgewar.scenario.units import SCALE_LIMIT, Unit, UnitType
from warroom.text.wording import signed

WIDEST = 10
"""No modifier is larger than this."""
USUAL = Option("usual", "The usual")
NEUTRAL = Option("neutral", "No side")
ROLLS = Pick("rolls", "Applies to", options(Rolls), Rolls.ALL.value)


def acts(setting: Setting, state: State) -> Iterator[Act[State]]:
    yield _deed(state)
    yield _ruling(setting, state)
    yield _reinforce(setting, state)
    for side in SIDES:
        yield _edit_side(setting, state, side)
    for side in SIDES:
        yield withdraw(setting, side)
    if not setting.mapped:
        yield from (_set_off(state, mine) for mine in state.mines if not mine.spent)


def _modifiers(
    state: State, whom: Pick, read: Callable[[Filled, str], Grant[Modifier]]
) -> ModifierActs[State, Modifier]:
    return ModifierActs((whom,), read, state.with_modifier, max(state.turn, 1), "turn", Seen.GM)


def _grant(
    name: str, levels: int, filled: Filled, side: Side | None, whom: str, figures: Sequence[Figure]
) -> Grant[Modifier]:
    rolls = filled.word("rolls")
    modifier = Modifier(name, levels, rolls, side, tuple(each.id for each in figures))
    seen_by = figures[0].seen_by if figures else Seen.ALL
    return Grant(modifier, whom, f"{signed(levels)} to {rolls}", seen_by)


def _deed(state: State) -> Act[State]:
    """A deed is a modifier to one figure's rolls for the rest of the turn."""
    doers = sorted((f for f in state.figures if not f.fate), key=lambda f: not f.characters)

    def read(filled: Filled, name: str) -> Grant[Modifier]:
        figure = state[filled.word("figure")]
        grant = _grant(name, filled.number("bonus"), filled, figure.side, str(figure), [figure])
        return grant._replace(characters=figure.characters)

    whom = Pick("figure", "Who did it", figure_options(doers), doers[0].id if doers else None)
    bonus = Number("bonus", "Bonus", -WIDEST, WIDEST, +1)
    return _modifiers(state, whom, read).deed((bonus, ROLLS), None)


def _ruling(setting: Setting, state: State) -> Act[State]:
    squads = by_squad(each for each in state.figures if not each.fate)

    def read(filled: Filled, name: str) -> Grant[Modifier]:
        squad = squads.get(filled.word("side"), [])
        side = squad[0].side if squad else picked_side(filled)
        whom = setting.squad_name(squad) if squad else setting.side_name(side)
        return _grant(name, filled.number("levels"), filled, side, whom, squad)

    named = (Option(name, setting.squad_name(own)) for name, own in squads.items())
    modifiers = _modifiers(state, pick_side("For", setting.scenario.side_names, *named), read)
    effect = (Number("levels", "Levels", -WIDEST, WIDEST, +1), ROLLS, modifiers.span(0, 200))
    return modifiers.ruling(effect, ("darkness", "smoke", "exhausted", "inspired", "dug in"))


def _reinforce(setting: Setting, state: State) -> Act[State]:
    levels = (USUAL, *options(reversed([*LEVELS])))
    traits = ("training", "offense", "defense")
    stock = tuple(piece.name for piece in setting.maker.stock.values())
    where = Spot("at", "Where", "", help="Left empty, the middle of its side's zone.")
    form: tuple[Field, ...] = (
        pick_side("For", setting.scenario.side_names, NEUTRAL),
        Text("name", "Name", "Reinforcement"),
        Number("count", "Figures", 1, 50, 5),
        Pick("type", "Type", options(UnitType), UnitType.WARRIOR.value),
        Text("equipment", "Equipment", "", stock, help="Separate the pieces with commas."),
        *(Pick(trait, trait.title(), levels, USUAL.value) for trait in traits),
        Number("scale", "Scale", -SCALE_LIMIT, SCALE_LIMIT, 0),
        *([where] if setting.mapped else []),
    )

    def bring(filled: Filled, table: Table) -> State:
        side = None if filled.word("side") == NEUTRAL.value else picked_side(filled)
        keys = ("name", "count", "type", "equipment", "scale", *traits)
        stated = {key: filled.values[key] for key in keys}
        try:
            unit = validate(
                Unit, {k: v for k, v in stated.items() if k not in traits or v != "usual"}
            )
        except BadInput as error:
            raise Illegal(error.problems[0].message, str(error.problems[0].path[0])) from None
        for name in unit.equipment:
            if fault := unlisted(name, setting.maker):
                raise Illegal(fault, "equipment")
        if side is None and unit.type not in (UnitType.CREATURE, UnitType.CANNON_FODDER):
            raise Illegal("Only creatures and cannon fodder may belong to no side.", "type")
        if len(state.figures) + unit.count > UNITS_LIMIT:
            raise Illegal(f"The limit is {UNITS_LIMIT:,} figures.", "count")
        at = naming.place(setting, filled, "at") if setting.mapped and filled.word("at") else None
        return joined(setting, state, side, unit, at, table)

    return usual(ActKind.REINFORCE, form, bring)


def joined(
    setting: Setting, state: State, side: Side | None, unit: Unit, at: Point | None, table: Table
) -> State:
    """With a new squad at that place, or else in the middle of its side's zone."""
    unit = unit.model_copy(update={"name": distinct(setting, state, side, unit.name)})
    arrivals = _arrivals(setting, state, side, unit, at)
    text = f"{setting.squad_name(arrivals)} comes on for {setting.side_name(side)}."
    ids = tuple(each.id for each in arrivals)
    table.tell(lambda: Event("reinforcements", text, Seen.ALL, side, units=ids))
    return replace(state, figures=(*state.figures, *arrivals))


def _arrivals(
    setting: Setting, state: State, side: Side | None, unit: Unit, at: Point | None
) -> list[Figure]:
    squad, card = setup.free_squad_id(state, side), setting.maker.card(unit)
    recruits = setup.recruits(
        setting, unit, card, side, squad, setup.numbered(squad, unit.count), squad
    )
    figures = [replace(each, card=card) for each in recruits]
    if not setting.mapped:
        return figures
    middle = centre(
        setting.zone(side).outline if side is not None else ((0, 0), setting.ground.size)
    )
    return deployment.arriving(setting, known(state, None), figures, at or middle)


def _edit_side(setting: Setting, state: State, side: Side) -> Act[State]:
    held = zip(setting.scenario.objectives, state.holders, strict=True)
    form: tuple[Field, ...] = (
        Number("initiative", "Initiative this turn", -30, 30, state.initiative[side]),
        Flag("leaderless", "Has lost a commander", state.leaderless[side]),
        *(Flag(f"holds{n}", f"Holds {each.name}", by == side) for n, (each, by) in enumerate(held)),
    )

    def change(filled: Filled) -> State:
        initiative, leaderless = [*state.initiative], [*state.leaderless]
        holders = [*state.holders]
        if "initiative" in filled:
            initiative[side] = filled.number("initiative")
        if "leaderless" in filled:
            leaderless[side] = filled.flag("leaderless")
        for index in range(len(holders)):
            if f"holds{index}" in filled:
                holders[index] = side if filled.flag(f"holds{index}") else None
        return replace(
            state,
            initiative=tuple(initiative),
            leaderless=tuple(leaderless),
            holders=tuple(holders),
            held_for=state.held_for if tuple(holders) == state.holders else 0,
        )

    return edit(f"side{side + 1}", setting.side_name(side), form, change, Seen.ALL, side)


def withdraw(setting: Setting, side: Side) -> Act[State]:
    return concession(side, f"Withdraw {setting.side_name(side)}")


def _set_off(state: State, mine: Mine) -> Act[State]:
    """Without a map, a mine's owner says when an enemy has crossed it."""

    def trip(filled: Filled, table: Table) -> State:
        return attacks.tripped(state, mine, mine.at)

    title = f"An enemy crosses {mine.weapon.name} {mine.id}"
    return Act(f"mine-{mine.id}", ActKind.ORDER, title, (), trip, Seen.own(mine.side), mine.side)
