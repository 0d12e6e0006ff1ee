"""The GM's changes to one figure."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, Placement
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Field, Filled, Flag, Number, Option, Spot, Text, options
from warroom.engine.models import UNITS_LIMIT
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics import editing
from warroom.mechanics.editing import Editable
from warroom.mechanics.leaving import leaving
from warroom.rules.fudgewar.book import accounts, ambush, morale
from warroom.rules.fudgewar.book.combat import wounds
from warroom.rules.fudgewar.book.combat.hits import SCRATCHES_TO_INJURY
from warroom.rules.fudgewar.book.leaving import leave
from warroom.rules.fudgewar.book.movement.placing import bases, room_near
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, State
from warroom.rules.fudgewar.interface import naming
from warroom.rules.fudgewar.interface.wording import event, with_characters
from warroom.rules.fudgewar.scenario.cards import Card
from warroom.rules.fudgewar.scenario.model import unlisted
from warroom.rules.fudgewar.scenario.traits import LEVELS
from warroom.rules.fudgewar.scenario.units import PIECES_LIMIT, SCALE_LIMIT, TRAIT_NAMES, UnitType

TRAIT_LEVELS = {Option(name, name): level for name, level in reversed([*LEVELS.items()])}


def edits(setting: Setting, state: State, figure: Figure) -> Iterator[Act[State]]:
    if figure.fate is Fate.LEFT:
        return
    yield _condition(setting, state, figure)
    yield _card(setting, state, figure)
    if setting.mapped and not figure.fate:
        yield _move(setting, state, figure)
    if figure.hidden and not figure.fate:
        yield _reveal(setting, state, figure)
    if figure.side is not None and not figure.fate:
        yield leaving_act(setting, state, figure, figure.side)


def _condition(setting: Setting, state: State, figure: Figure) -> Act[State]:
    card, killed = setting.card(figure), Fate.FALLEN if figure.alive else figure.fate
    fates = zip(options(("standing", "killed", "fled")), (None, killed, Fate.FLED), strict=True)
    values: list[Editable | Field] = [
        editing.pick("fate", dict(fates), name="state"),
        editing.number("injuries", 0, card.hits),
        editing.number("scratches", 0, SCRATCHES_TO_INJURY - 1),
        editing.flag("acted", "Has attacked this turn"),
        Flag("moved", "Has moved this turn", bool(figure.moved)),
        *[editing.flag("fleeing")] * morale.checks_morale(setting, state, figure),
        *[Flag("resupplied", "Its spent weapons are replaced")] * bool(figure.used),
    ]

    def finish(after: Figure, changed: Filled, table: Table) -> State:
        if "moved" in changed:
            after = replace(after, moved=setting.full_move(after) * changed.flag("moved"))
        if "resupplied" in changed:
            after = replace(after, used=())
        if figure.fate and not after.fate:
            after = replace(after, fleeing=False, injuries=min(after.injuries, card.hits - 1))
            after = wounds.on_foot(setting, state, after, state.outside(figure).at)
        return _with_losses(setting, state, after, table)

    return editing.edit("figure", str(figure), figure, values, finish, figure.seen_by, figure.side)


def _card(setting: Setting, state: State, figure: Figure) -> Act[State]:
    card = setting.card(figure)
    values: list[Editable | Field] = [
        Text("name", "Name", figure.name),
        *(editing.pick(key, TRAIT_LEVELS, label) for key, label in TRAIT_NAMES.items()),
        editing.number("scale", -SCALE_LIMIT, SCALE_LIMIT),
        Text("equipment", "Equipment", ", ".join(card.equipment), limit=editing.NAMES_LIMIT),
    ]

    def finish(after: Card, changed: Filled, table: Table) -> State:
        if "equipment" in changed:
            names = [*filter(None, map(str.strip, changed.word("equipment").split(",")))]
            if len(names) > PIECES_LIMIT:
                raise Illegal(f"The limit is {PIECES_LIMIT} pieces. Drop some.", "equipment")
            for fault in filter(None, (unlisted(name, setting.maker) for name in names)):
                raise Illegal(fault, "equipment")
            after = setting.maker.refitted(after, names)
        name = figure.name
        if "name" in changed and (given := changed.word("name")):
            name = naming.distinct(setting, state, figure.side, given, figure.unit)
        return _with_losses(setting, state, replace(figure, name=name, card=after), table)

    subject = f"the card of {figure}"
    return editing.edit("card", subject, card, values, finish, figure.seen_by, figure.side)


def _with_losses(setting: Setting, before: State, after: Figure, table: Table) -> State:
    """An edit that leaves a figure without hits kills it, and a lost commander's troops check."""
    figure, state, fled = before[after.id], before, after.fate is Fate.FLED
    if not after.fate and not setting.hits_left(after):
        after = replace(after, fate=Fate.FALLEN)
    if figure.hidden and not figure.fate and not after.alive:
        state = ambush.reveal(setting, state, figure.squad, "given away", table)
        after = replace(after, hidden=False)
    riders = before.riders(figure) if fled else []
    state = state.with_figures([after, *(replace(each, fate=Fate.FLED) for each in riders)])
    if figure.fate or not after.fate or after.hidden:
        return state
    for lost in (state[each.id] for each in (after, *riders)):
        if lost.characters:
            text = with_characters(f"{lost} {'has fled' if fled else 'is lost'}.", [lost])
            table.tell(partial(event, "flight" if fled else "kill", text, [lost]))
        state = morale.lose_commander(setting, state, lost, table)
    return state


def _move(setting: Setting, state: State, figure: Figure) -> Act[State]:
    facing = Number("facing", "Facing", 0, 359, figure.facing)
    drives = setting.card(figure).type is UnitType.VEHICLE
    form: tuple[Field, ...] = (Spot("at", "To"), *([facing] if drives else []))

    def put(filled: Filled, table: Table) -> State:
        taken = bases(ambush.known(state, None), {figure.id})
        at = room_near(
            setting.ground.pathfinder(figure.radius), naming.place(setting, filled, "at"), taken
        )
        text = f"The GM moves {figure} to {setting.measure.spot(at)}."
        table.tell(lambda: Event("edit", text, figure.seen_by, figure.side, units=(figure.id,)))
        turned = filled.number("facing") if "facing" in filled else figure.facing
        return state.with_figures([replace(figure, at=at, facing=turned, inside=None)])

    title, drag = f"Move {figure}", Placement("at")
    return Act("move", ActKind.EDIT, title, form, put, figure.seen_by, figure.side, drag)


def _reveal(setting: Setting, state: State, figure: Figure) -> Act[State]:
    def show(filled: Filled, table: Table) -> State:
        return ambush.reveal(setting, state, figure.squad, "found", table)

    return Act("reveal", ActKind.EDIT, "Reveal its squad", (), show, figure.seen_by, figure.side)


def leaving_act(setting: Setting, state: State, figure: Figure, side: Side) -> Act[State]:
    """For all of the figure's unit who are in the fight."""
    units = accounts.units(setting, state, side).items()
    name, whole = next((name, own) for name, own in units if own[0].unit == figure.unit)
    unit = [each for each in whole if not each.fate]

    def go(changes_sides: bool, table: Table) -> State:
        if changes_sides and len(state.figures) + len(unit) > UNITS_LIMIT:
            raise Illegal(f"The limit is {UNITS_LIMIT:,} figures. Let it leave instead.")
        return leave(setting, state, unit, changes_sides, table)

    ids, sides = tuple(each.id for each in unit), setting.scenario.side_names
    return leaving("leave", name, ids, side, sides, go, figure.seen_by)
