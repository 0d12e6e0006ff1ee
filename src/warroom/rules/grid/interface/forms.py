"""The question that is put to a unit when its turn comes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from random import Random

from warroom.engine.board import Layout
from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Spot, Value, Values
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Side
from warroom.ground.cells.lattice import Lattice
from warroom.rules.grid.book import targets
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.house import standing_orders
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.legality import lawful, objection
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance, in_place, striking
from warroom.rules.grid.interface import outlook, pointing
from warroom.rules.grid.interface.fields import (
    facing_word,
    pick_facing,
    read_cell,
    read_facing,
    read_target,
)
from warroom.rules.grid.tactics import appraisal, drill, random_play
from warroom.text.wording import listed

ACTIONS = {
    Do.MOVE: Option("move", "Move", "Its move, in its arc, and then a turn of one step."),
    Do.SHOOT: Option("shoot", "Shoot", "After half a move or a turn of one step, if it likes."),
    Do.RELOAD: Option(
        "reload", "Reload", "A half-action reload allows half a move or a small turn."
    ),
    Do.CHARGE: Option("charge", "Charge", "Its move, and an attack at +2."),
    Do.ATTACK: Option("attack", "Attack", "An enemy next to it. Both deal casualties."),
    Do.BREAK: Option("break", "Break the line", "An attack whose degrees force a Command check."),
    Do.SKIRMISH: Option(
        "skirmish",
        "Skirmish",
        "Half a move out of a melee, and any shot. The enemy may pursue.",
    ),
    Do.TURN: Option("turn", "Turn", "Any turn, with half a move before or after it."),
    Do.BRACE: Option("brace", "Brace", "+2 against a charge, until its next action."),
    Do.WALL: Option("wall", "Shield wall", "Doubles its shields and halves its speed."),
    Do.COVER: Option(
        "cover", "Take cover", "-2 to be shot. It may shoot, but deals nothing in melee."
    ),
    Do.DOUBLE: Option("double", "Double time", "+2 to its move, and double casualties in melee."),
    Do.FLEE: Option("flee", "Flee", "It may be pursued, and its friends may panic."),
    Do.HOLD: Option("hold", "Hold", "It does nothing."),
}
_AIMED = (Do.SHOOT, Do.CHARGE, Do.ATTACK, Do.BREAK)
_MOVING = (Do.MOVE, Do.SHOOT, Do.RELOAD, Do.CHARGE, Do.SKIRMISH, Do.TURN, Do.WALL, Do.DOUBLE)
_FACED = (Do.MOVE, Do.SHOOT, Do.RELOAD, Do.WALL, Do.DOUBLE)
_SPREAD = 3
_WHOM = "An enemy's number, cell or name. Left out, the only one in reach; from cover, nobody."
_WHERE = "The cell where it ends. Left out, it stays where it is, or charges by the shortest way."
_TARGETS_NAMED = 6


@cache
def _form(layout: Layout) -> Form:
    def when(*actions: Do) -> tuple[str, tuple[str, ...]]:
        return "action", tuple(do.value for do in actions)

    lattice = Lattice(layout)
    return (
        Pick("action", "Action", tuple(ACTIONS.values())),
        Spot("target", "Target", "", help=_WHOM, when=when(*_AIMED, Do.COVER)),
        pick_facing(lattice, "towards", when(Do.TURN)),
        Spot("to", "To", "", help=_WHERE, when=when(*_MOVING)),
        pick_facing(lattice, "facing", when(*_FACED)),
    )


@dataclass(slots=True)
class ChooseAction(Choice[Action]):
    side: Side
    fray: Fray = field(repr=False)
    unit: Unit

    @property
    def key(self) -> str:
        return f"{self.unit.id}/action"

    def prompt(self) -> str:
        fray, unit = self.fray, self.unit
        place = f"{fray.land.spot(unit.cell)}, facing {fray.lattice.compass[unit.facing]}"
        if enemies := fray.opponents(unit):
            place += f", engaged with {listed(map(fray.name, enemies))}"
        prompt, why = (
            f"{fray.name(unit)} at {place}: choose an action",
            standing_orders.ended(fray, unit),
        )
        return f"{prompt} ({why})" if why else prompt

    def form(self) -> Form:
        return _form(self.fray.lattice.layout)

    def read(self, filled: Filled) -> Action:
        fray, unit, do = self.fray, self.unit, Do(filled.word("action"))
        facing = read_facing(fray.lattice, filled, "towards" if do is Do.TURN else "facing")
        target = read_target(fray, filled, 1 - unit.side)
        if not target and do in _AIMED and not objection(fray, unit, do, fray.engaged(unit)):
            target = self._only_target(do)
        return lawful(fray, unit, do, read_cell(fray, filled, "to"), facing, target)

    def _only_target(self, do: Do) -> Unit:
        fray, enemies = self.fray, targets.open_to(self.fray, self.unit, do)
        if not enemies:
            raise Illegal(f"It has nobody to {do} from here. Name an enemy to see why.", "target")
        if len(enemies) > 1:
            named = [f"{each.id} ({fray.name(each)})" for each in enemies[:_TARGETS_NAMED]]
            if len(enemies) > len(named):
                named.append("another")
            raise Illegal(f"Say which enemy: {listed(named, 'or')}.", "target")
        return enemies[0]

    def write(self, answer: Action) -> Values:
        values: dict[str, Value] = {"action": answer.do.value}
        if answer.target is not None:
            values["target"] = self.fray.units[answer.target].id
        if answer.to != self.unit.at:
            values["to"] = self.fray.land.spot(answer.to)
        if answer.do is Do.TURN or answer.do in _FACED:
            name = "towards" if answer.do is Do.TURN else "facing"
            values[name] = facing_word(self.fray.lattice, answer.facing)
        return values

    def candidates(self) -> Sequence[Action]:
        return list(dict.fromkeys((drill.best_action(self.fray, self.unit), *self._sensible())))

    def _sensible(self) -> Iterator[Action]:
        fray, unit = self.fray, self.unit
        enemies = fray.opponents(unit)
        if not enemies:
            yield from islice(targets.shots(fray, unit), _SPREAD)
            yield from (charge for _, charge in drill.ranked_charges(fray, unit)[:_SPREAD])
            near = [each.cell for each in fray.closest(unit.cell, 1 - unit.side)[:2]]
            pace = allowance(fray, unit, Do.MOVE)
            for goal in (*near, *fray.setting.objectives[:2]):
                yield march(fray, unit, goal, pace)
            yield from (march(fray, unit, goal, cells) for goal in near[:1] for cells in (2, 99))
        elif not unit.covered:
            yield from (
                striking(fray, do, unit, each) for each in enemies for do in (Do.ATTACK, Do.BREAK)
            )
            if back := drill.way_out(fray, unit):
                yield back
        for do in (Do.BRACE, Do.WALL, Do.RELOAD, Do.COVER, Do.HOLD):
            if not objection(fray, unit, do, bool(enemies)):
                yield in_place(do, unit)

    def drill(self, rng: Random) -> Action:
        return drill.best_action(self.fray, self.unit)

    def random(self, rng: Random) -> Action:
        return random_play.any_action(self.fray, self.unit, rng)

    def standing(self) -> Action | None:
        return standing_orders.routine(self.fray, self.unit)

    def outlook(self, answer: Action) -> Sequence[Fact]:
        return [*outlook.facts(self.fray, self.unit, answer)]

    def averages(self, answer: Action) -> Mapping[str, float]:
        return appraisal.mean_casualties(self.fray, self.unit, answer)

    def preview(self, gesture: Gesture) -> Preview:
        labels = {do: option.label for do, option in ACTIONS.items()}
        return pointing.Pointing(self.fray, self.unit, labels, self.write).preview(gesture)
