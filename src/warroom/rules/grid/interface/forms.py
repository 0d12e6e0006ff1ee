"""How a unit's action and its pursuit are asked for."""

from collections.abc import Mapping, Sequence
from functools import cache

from warroom.engine.board import Layout
from warroom.engine.decisions import DecisionForm, ListedForm
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Spot, Value, Values
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.ground.cells.lattice import Lattice
from warroom.rules.grid.book import targets
from warroom.rules.grid.book.house import standing_orders
from warroom.rules.grid.book.legality import legal_action
from warroom.rules.grid.book.pursuit import ChoosePursuit
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, ChooseAction, Do, objection
from warroom.rules.grid.interface import form_fields, outlook, wording
from warroom.rules.grid.interface.form_fields import pick_facing, read_cell, read_facing
from warroom.text.wording import listed

_ACTIONS = {
    Do.MOVE: ("Move", "Its move, in its arc, and then a turn of one step."),
    Do.SHOOT: ("Shoot", "After half a move or a turn of one step, if it likes."),
    Do.RELOAD: ("Reload", "A half-action reload allows half a move or a small turn."),
    Do.CHARGE: ("Charge", "Its move, and an attack at +2."),
    Do.ATTACK: ("Attack", "An enemy next to it. Both deal casualties."),
    Do.BREAK: ("Break the line", "An attack whose degrees force a Command check."),
    Do.SKIRMISH: ("Skirmish", "Half a move out of a melee, and any shot. The enemy may pursue."),
    Do.TURN: ("Turn", "Any turn, with half a move before or after it."),
    Do.BRACE: ("Brace", "+2 against a charge, until its next action."),
    Do.WALL: ("Shield wall", "Doubles its shields and halves its speed."),
    Do.COVER: ("Take cover", "-2 to be shot. It may shoot, but deals nothing in melee."),
    Do.DOUBLE: ("Double time", "+2 to its move, and double casualties in melee."),
    Do.FLEE: ("Flee", "It may be pursued, and its friends may panic."),
    Do.HOLD: ("Hold", "It does nothing."),
}
ACTIONS = {do: Option(do.value, *words, grave=do is Do.FLEE) for do, words in _ACTIONS.items()}
_AIMED = (Do.SHOOT, Do.CHARGE, Do.ATTACK, Do.BREAK)
_MOVING = (Do.MOVE, Do.SHOOT, Do.RELOAD, Do.CHARGE, Do.SKIRMISH, Do.TURN, Do.WALL, Do.DOUBLE)
_FACED = (Do.MOVE, Do.SHOOT, Do.RELOAD, Do.WALL, Do.DOUBLE)
_WHOM = "An enemy's number, cell or name. Left out, the only one in reach; from cover, nobody."
_WHERE = "The cell where it ends. Left out, it stays where it is, or charges by the shortest way."
_TARGETS_NAMED = 6
_PURSUE = Option("pursue", "Pursue", "An opposed Dexterity roll.")
_HOLD = Option("hold", "Hold", "It takes a Command check not to pursue.")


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


class ActionForm(DecisionForm[ChooseAction, Action]):
    def __init__(self, decision: ChooseAction) -> None:
        self.decision, self.field, self.unit = decision, decision.field, decision.unit

    def prompt(self) -> str:
        field, unit = self.field, self.unit
        place = f"{field.land.spot(unit.cell)}, facing {field.lattice.compass[unit.facing]}"
        if enemies := field.opponents(unit):
            place += f", engaged with {listed(map(field.name, enemies))}"
        why = standing_orders.ending(field, unit)
        over = f" ({wording.order_over(unit, why)})" if why else ""
        return f"{field.name(unit)} at {place}: choose an action{over}"

    def form(self) -> Form:
        return _form(self.field.lattice.layout)

    def read(self, filled: Filled) -> Action:
        field, unit, do = self.field, self.unit, Do(filled.word("action"))
        facing = read_facing(field.lattice, filled, "towards" if do is Do.TURN else "facing")
        target = form_fields.read_target(field, filled, 1 - unit.side)
        if not target and do in _AIMED and not objection(field, unit, do, field.engaged(unit)):
            target = self._only_target(do)
        return legal_action(field, unit, do, read_cell(field, filled, "to"), facing, target)

    def _only_target(self, do: Do) -> Unit:
        field, enemies = self.field, targets.open_to(self.field, self.unit, do)
        if not enemies:
            raise Illegal(f"It has nobody to {do} from here. Name an enemy to see why.", "target")
        if len(enemies) > 1:
            named = [f"{each.id} ({field.name(each)})" for each in enemies[:_TARGETS_NAMED]]
            if len(enemies) > len(named):
                named.append("another")
            raise Illegal(f"Say which enemy: {listed(named, 'or')}.", "target")
        return enemies[0]

    def write(self, answer: Action) -> Values:
        values: dict[str, Value] = {"action": answer.do.value}
        if answer.target is not None:
            values["target"] = self.field.units[answer.target].id
        if answer.to != self.unit.at:
            values["to"] = self.field.land.spot(answer.to)
        if answer.do is Do.TURN or answer.do in _FACED:
            name = "towards" if answer.do is Do.TURN else "facing"
            values[name] = form_fields.facing_word(self.field.lattice, answer.facing)
        return values

    def outlook(self, answer: Action) -> Sequence[Fact]:
        return [*outlook.of_action(self.field, self.unit, answer)]


class PursuitForm(ListedForm[ChoosePursuit, bool]):
    field = "pursuit"

    def prompt(self) -> str:
        name, quarry = self.decision.field.name, self.decision.quarry
        whom = "the fleeing" if quarry.fleeing else "the skirmishing"
        return f"{name(self.decision.unit)}: pursue {whom} {name(quarry)}?"

    def answers(self) -> Mapping[bool, Option]:
        return {True: _PURSUE, False: _HOLD}

    def form(self) -> Form:
        """Neither answer is the default."""
        return (Pick(self.field, "Pursuit", (_PURSUE, _HOLD)),)

    def outlook(self, answer: bool) -> Sequence[Fact]:
        return [outlook.of_pursuit(self.decision, answer)]

    def preview(self, gesture: Gesture) -> Preview:
        unit, quarry = self.decision.unit, self.decision.quarry
        return Preview((unit.id,), (quarry.id,), proposals=self.proposals())
