"""The forms of the book's `questions`."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from warroom.engine.acts import pick_side
from warroom.engine.decisions import DecisionForm, ListedForm
from warroom.engine.forms import Filled, Form, Number, Option, Pick, Several, Values
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Seen, Side
from warroom.ground.measured.blocks import Edge
from warroom.rules.orders.book import phrases, questions
from warroom.rules.orders.book.house import casualties
from warroom.rules.orders.book.state import Reaction, Verb
from warroom.rules.orders.interface import counters, outlook
from warroom.rules.orders.interface.fields import ids, indexes, offered
from warroom.rules.orders.scenario.units import Save
from warroom.text.wording import counted, listed

_REACTIONS = {
    Reaction.HOLD: "Hold",
    Reaction.SHOOT: "Stand and shoot",
    Reaction.FALL_BACK: "Fall back",
}
_REACH = {
    Verb.CHARGE: "within a move of {target}",
    Verb.SHOOT: "within range and sight of {target}, and facing it",
    Verb.BOLT: "in sight",
}
_EDGES = {"front": Edge.FRONT, "left": Edge.LEFT, "right": Edge.RIGHT, "rear": Edge.REAR}
_SHORT = Option("short", "None: the charge falls short")


class ReactForm(ListedForm[questions.React, Reaction]):
    field = "reaction"

    def prompt(self) -> str:
        return f"{self.decision.charger} is charging {self.decision.unit}. How does it react?"

    def answers(self) -> Mapping[Reaction, Option]:
        return {each: Option(each.value, _REACTIONS[each]) for each in self.decision.legal()}

    def outlook(self, answer: Reaction) -> Sequence[Fact]:
        return outlook.of_reaction(self.decision, answer)

    def preview(self, gesture: Gesture) -> Preview:
        asked, (*others, falling) = self.decision, self.proposals()
        if asked.away:
            falling = replace(falling, ghosts=(counters.ghost(asked.unit, asked.away),))
        path = counters.path(asked.charger.block.at, asked.unit.block.at, "")
        return Preview((asked.unit.id,), areas=(path,), proposals=(*others, falling))


class AimForm(ListedForm[questions.Aim, int]):
    field = "target"

    def prompt(self) -> str:
        return f"Whom does {self.decision.unit} strike?"

    def answers(self) -> Mapping[int, Option]:
        foes = self.decision.state.these(self.decision.candidates())
        return {foe.index: Option(foe.id, str(foe)) for foe in foes}

    def outlook(self, answer: int) -> Sequence[Fact]:
        foe = self.decision.state.units[answer]
        left = max(foe.hits_left - self.decision.state.struck(foe), 0)
        save = Save.of(casualties.save_of(foe, self.decision.setting))
        return Fact("Hits left", str(left), Seen.ALL), Fact("Save", save.value, Seen.ALL)

    def preview(self, gesture: Gesture) -> Preview:
        every = self.proposals()
        aimed = tuple(each for each in every if each.values["target"] == gesture.on)
        targets = tuple(option.value for option in self.answers().values())
        return Preview((self.decision.unit.id,), targets, proposals=aimed or every)


class PossibleForm(ListedForm[questions.Possible, questions.Condition | None]):
    field = "answer"

    def subject(self) -> str:
        """For a spell, it is the target that must be in range."""
        state, order = self.decision.state, self.decision.order
        return phrases.body(state.these(order.units) or [state.target(order)])

    def condition(self, which: questions.Condition) -> str:
        state, order, setting = self.decision.state, self.decision.order, self.decision.setting
        if which == "contact":
            return "one chain of bases in contact"
        if which == "reach":
            return _REACH[order.verb].format(target=state.target(order))
        if order.by is None:
            return f"within {setting.told(setting.enemy_close)} of an enemy"
        return f"within {setting.told(state.commander(order).range)} of {state.commander(order)}"

    def prompt(self) -> str:
        conditions = (self.condition(each) for each in self.decision.legal() if each)
        return f"Is {self.subject()} {listed(conditions)}?"

    def answers(self) -> Mapping[questions.Condition | None, Option]:
        unmet = {c: Option(c, f"No: not {self.condition(c)}") for c in self.decision.legal() if c}
        if len(unmet) == 1:
            unmet = {"range": Option("no", "No")}
        return dict([(None, Option("yes", "Yes")), *unmet.items()])


class HolderForm(ListedForm[questions.Holder, Side | None]):
    field = "holder"

    def prompt(self) -> str:
        name = self.decision.setting.objectives[self.decision.number].name
        return f"Who holds {'the' + name[3:] if name.startswith('The ') else name}?"

    def answers(self) -> Mapping[Side | None, Option]:
        first, second = pick_side("", self.decision.setting.names).options
        return {None: Option("nobody", "Nobody"), 0: first, 1: second}


class WhichUnitsForm(DecisionForm[questions.WhichUnits, tuple[int, ...]]):
    def prompt(self) -> str:
        names = map(str, self.decision.units)
        if isinstance(self.decision, questions.Trapped):
            return f"Move {listed(names)} back {self.decision.length}. Which have no room, if any?"
        return f"Which are in cover, if any: {listed(names, 'or')}?"

    def form(self) -> Form:
        units, hint = offered(self.decision.units), "Leave it empty for none."
        return (Several("units", "Units", units, help=hint, selection=True),)

    def read(self, filled: Filled) -> tuple[int, ...]:
        return indexes(filled.words("units"), self.decision.units)

    def write(self, answer: tuple[int, ...]) -> Values:
        return {"units": ids(answer, self.decision.units)}


class ArrivalForm(DecisionForm[questions.Arrival, questions.Met]):
    def prompt(self) -> str:
        return f"Move {self.decision.unit}. Which edge of {self.decision.target} does it meet?"

    def form(self) -> Form:
        edges = (Option(word, f"Its {edge}") for word, edge in _EDGES.items())
        others = offered([u for u in self.decision.foes if u.index != self.decision.target.index])
        also = Several("also", "Also in contact", others, when=("edge", (*_EDGES,)))
        return (Pick("edge", "Edge", (*edges, _SHORT), "front"), *([also] if others else []))

    def read(self, filled: Filled) -> questions.Met:
        also = filled.words("also") if "also" in filled else ()
        return _EDGES.get(filled.word("edge")), indexes(also, self.decision.foes)

    def write(self, answer: questions.Met) -> Values:
        word = next((word for word, edge in _EDGES.items() if edge is answer[0]), _SHORT.value)
        also = ids(answer[1], self.decision.foes)
        return {"edge": word, "also": also} if also else {"edge": word}


class LossesForm(ListedForm[questions.Losses, int]):
    field = "lost"

    def prompt(self) -> str:
        unit = self.decision.unit
        return f"Settle the shooting by your own rules. How many stands does {unit} lose?"

    def answers(self) -> Mapping[int, Option]:
        return {n: Option(str(n), counted(n, "stand")) for n in self.decision.legal()}


class AftermathForm(DecisionForm[questions.Aftermath, questions.Ending]):
    def prompt(self) -> str:
        units = listed(map(str, self.decision.units))
        return f"Fight the combat of {units} by your own rules. How did it end?"

    def form(self) -> Form:
        units, escorts = self.decision.units, self.decision.characters
        return (
            *(Number(u.id.lower(), f"Stands lost by {u}", 0, u.stands, 0) for u in units),
            Several("parted", "Units that left the combat", offered(units)),
            *([Several("slain", "Characters slain", offered(escorts))] if escorts else []),
        )

    def read(self, filled: Filled) -> questions.Ending:
        units, escorts = self.decision.units, self.decision.characters
        lost = tuple(filled.number(unit.id.lower()) for unit in units)
        slain = indexes(filled.words("slain"), escorts) if escorts else ()
        return questions.Ending(lost, indexes(filled.words("parted"), units), slain)

    def write(self, answer: questions.Ending) -> Values:
        units, escorts = self.decision.units, self.decision.characters
        lost = {unit.id.lower(): n for unit, n in zip(units, answer.lost, strict=True)}
        slain = {"slain": ids(answer.slain, escorts)} if escorts else {}
        return {**lost, "parted": ids(answer.parted, units), **slain}

    def preview(self, gesture: Gesture) -> Preview:
        unhurt = questions.Ending((0,) * len(self.decision.units))
        return Preview(proposals=(self.proposal("Nobody lost a stand", unhurt),))
