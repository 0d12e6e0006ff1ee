"""The position, and any figure in detail, as the front ends are given them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warroom.armies.model import Kind
from warroom.engine.board import INCH
from warroom.engine.picture import (
    Area,
    Bar,
    Counter,
    Fact,
    Gauge,
    Marking,
    Panel,
    Picture,
    Sheet,
    Symbol,
)
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, Mine, Phase, State, by_squad
from warroom.rules.fudgewar.interface.regiments import kind_of
from warroom.rules.fudgewar.interface.wording import GOALS
from warroom.rules.fudgewar.scenario.armoury import equipment_list
from warroom.rules.fudgewar.scenario.equipment import Genre
from warroom.rules.fudgewar.scenario.traits import named
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.text.wording import counted, listed, signed

SYMBOLS = {
    UnitType.COMMANDER: Symbol.LEADER,
    UnitType.HERO: Symbol.HERO,
    UnitType.MEDIC: Symbol.MEDIC,
    UnitType.MECHANIC: Symbol.MECHANIC,
    UnitType.VEHICLE: Symbol.VEHICLE,
    UnitType.BASE: Symbol.BASE,
    UnitType.CREATURE: Symbol.MONSTER,
    UnitType.CANNON_FODDER: Symbol.CIVILIAN,
}
KIND_SYMBOLS = {
    Kind.HORSE: Symbol.HORSE,
    Kind.HORSE_ARCHERS: Symbol.HORSE_ARCHERS,
    Kind.MAGES: Symbol.MAGE,
    Kind.ENGINES: Symbol.ARTILLERY,
}
"""For the warriors of an army of regiments."""


def conditions(figure: Figure) -> tuple[str, ...]:
    if figure.fate:
        return (figure.fate.value,)
    tags = (
        figure.hidden and "hidden",
        figure.hidden and figure.lying_low and "lying low",
        figure.fleeing and "fleeing",
        figure.inside and f"in {figure.inside}",
        figure.injuries and f"hurt -{figure.injuries}",
        figure.surprising and not figure.acted and "surprise",
    )
    return tuple(str(tag) for tag in tags if tag)


def counter(setting: Setting, figure: Figure, spent: bool = False) -> Counter:
    card = setting.card(figure)
    soldier = Symbol.FOOT
    if card.weapons and card.weapons[0].range:
        ancient = card.weapons[0].name in equipment_list(Genre.ANCIENT)
        soldier = Symbol.SHOOTERS if ancient else Symbol.RIFLES
    if setting.scenario.fielding:
        soldier = KIND_SYMBOLS.get(kind_of(card), soldier)
    placed = setting.mapped and not figure.inside and figure.fate in (None, Fate.FALLEN)
    return Counter(
        id=figure.id,
        name=figure.name,
        side=figure.side,
        seen_by=figure.seen_by,
        symbol=SYMBOLS.get(card.type, soldier),
        at=figure.at if placed else None,
        facing=figure.facing if card.type is UnitType.VEHICLE else None,
        strength=0 if figure.fate else setting.hits_left(figure),
        full=card.hits,
        tags=conditions(figure),
        fleeing=figure.fleeing and not figure.fate,
        spent=spent,
        group=setting.squad_title(figure) if figure.id != figure.squad else "",
        base=(2 * figure.radius, 0),
    )


def _mine_counter(setting: Setting, mine: Mine) -> Counter:
    seen_by = Seen.own(mine.side) if mine.hidden else Seen.ALL
    at = mine.at if setting.mapped and not mine.spent else None
    tags = ("spent",) if mine.spent else ("hidden",) if mine.hidden else ()
    name, strength = mine.weapon.name.capitalize(), int(not mine.spent)
    return Counter(
        mine.id, name, mine.side, seen_by, Symbol.MINE, at, None, strength, 1, tags, base=(INCH, 0)
    )


class PictureCache:
    """Keeps each figure's counter for as long as the figure is unchanged."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._drawn: dict[str, tuple[Figure, Counter]] = {}

    def _counter(self, state: State, figure: Figure) -> Counter:
        spent = figure.acted or figure.fate is not None
        if state.phase is Phase.MOVEMENT and figure.moved:
            spent = spent or not routes.move_left(self.setting, figure)
        before, drawn = self._drawn.get(figure.id, (None, None))
        if drawn is None or drawn.spent != spent or before != figure:
            drawn = counter(self.setting, figure, spent)
            self._drawn[figure.id] = figure, drawn
        return drawn

    def picture(self, state: State) -> Picture:
        setting = self.setting
        panels = [_side_panel(setting, state, side) for side in SIDES]
        panels.append(Panel("The field", None, tuple(_field(setting, state))))
        counters = [self._counter(state, each) for each in state.figures]
        counters += [_mine_counter(setting, each) for each in state.mines]
        return Picture(tuple(panels), tuple(counters), tuple(_areas(setting, state)))


def _areas(setting: Setting, state: State) -> Iterator[Area]:
    if not setting.mapped:
        return
    for objective, at, side in zip(
        setting.scenario.objectives, setting.objectives, state.holders, strict=True
    ):
        yield Area(Marking.OBJECTIVE, objective.name, Seen.ALL, (at,), setting.holding, side)
    for side in SIDES if state.phase is Phase.DEPLOYMENT else ():
        yield Area(
            Marking.ZONE, setting.side_name(side), Seen.ALL, setting.zone(side).outline, 0, side
        )


def _squads(setting: Setting, figures: Sequence[Figure], label: str, seen_by: Seen) -> Sheet:
    """Without a map the players need each figure's move, and have no counters to read."""
    rows = []
    for squad in by_squad(figures).values():
        standing = [each for each in squad if not each.fate]
        notes = [f"{each.id} hurt -{each.injuries}" for each in standing if each.injuries]
        if not setting.mapped:
            scratched = (each for each in standing if each.scratches)
            notes += [f"{f.id} {counted(f.scratches, 'scratch', 'scratches')}" for f in scratched]
        shared = [
            tag for each in standing or squad for tag in conditions(replace(each, injuries=0))
        ]
        fled = sum(each.fate is Fate.FLED for each in squad)
        if 0 < fled < len(squad):
            shared = [*(shared if standing else ()), f"{fled} fled"]
        notes = [*dict.fromkeys(shared), *notes]
        row = (setting.squad_name(squad), f"{len(standing)} of {len(squad)}", ", ".join(notes))
        move = setting.told(setting.full_move(squad[0]))
        rows.append(row if setting.mapped else (*row, move))
    columns = ("Squad", "Left", "State", *(() if setting.mapped else ("Move",)))
    left = len({each.squad for each in figures if not each.fate})
    return Sheet(label, f"{left} left", seen_by, columns, tuple(rows))


def _side_panel(setting: Setting, state: State, side: Side) -> Panel:
    own = [each for each in state.figures if each.side == side]
    seen, hidden = [f for f in own if not f.hidden], [f for f in own if f.hidden]
    left = sum(not each.fate for each in seen)
    gauges: list[Gauge] = [Bar("Figures", f"{left} of {len(seen)}", Seen.ALL, left, len(seen) or 1)]
    if state.phase not in (Phase.DEPLOYMENT, Phase.INITIATIVE):
        gauges.append(Fact("Initiative", named(state.initiative[side]), Seen.ALL))
    if state.leaderless[side]:
        gauges.append(Fact("Commander lost", "-1 to morale", Seen.ALL))
    secret = {each.id for each in hidden}
    for each in state.modifiers:
        if each.side == side:
            whose = f" of {listed(each.units)}" if each.units else ""
            span = f", to turn {each.last}" if each.last else ""
            seen_by = Seen.ALL if secret.isdisjoint(each.units) else Seen.own(side)
            gauges.append(
                Fact(each.name, f"{signed(each.amount)} to {each.trait}{whose}{span}", seen_by)
            )
    gauges.append(_squads(setting, seen, "Squads", Seen.ALL))
    if hidden:
        gauges.append(_squads(setting, hidden, "In ambush", Seen.own(side)))
    return Panel(setting.side_name(side), side, tuple(gauges))


def _field(setting: Setting, state: State) -> Iterator[Gauge]:
    yield Fact("To win", GOALS[setting.scenario.victory], Seen.ALL)
    yield Fact("Turn", f"{max(state.turn, 1)} of {setting.options.turns}", Seen.ALL)
    for objective, side in zip(setting.scenario.objectives, state.holders, strict=True):
        yield Fact(
            objective.name, "nobody's" if side is None else setting.side_name(side), Seen.ALL
        )
    if neutrals := [each for each in state.figures if each.side is None]:
        yield _squads(setting, neutrals, "Neutrals", Seen.ALL)
