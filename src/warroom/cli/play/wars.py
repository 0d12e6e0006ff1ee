"""A war at the terminal: the day's orders, and how each battle is to be fought."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import astuple, replace
from rich.text import Text

from warroom.app.seating import Control
from warroom.app.wars import AwaitedBattle, awaited_battles
from warroom.bots import opponents
from warroom.cli.draw import gauges, wars
from warroom.cli.play import seating
from warroom.cli.play.filling import Filling
from warroom.cli.play.keyboard import Leave
from warroom.cli.play.session import Interrupted, Session
from warroom.cli.terminal import progress, say
from warroom.engine.forms import Form, Option, Pick, Values, options
from warroom.engine.seats import SIDES
from warroom.library.store import SEATING_NOTE, Library
from warroom.play.battle import Battle
from warroom.play.questions import Question
from warroom.play.registry import rule_set_ids

ORDERS = "/orders"
"""How the key of a faction's daily question ends."""
_HOW_TO_ORDER = (
    "Type an order to a line, as ARMY: ORDER, with the army's name or id. An empty line lets the "
    "day pass. Orders: march PLACE (add `, via HEX`, `, forced` or `, foraging`), besiege PLACE, "
    "pursue ID, hold, rest, ambush, sail PLACE, split REGIMENT=TROOPS, merge ARMY. `order ARMY` "
    "asks step by step, and `help` lists the commands."
)
_PLAY, _BOTS, _TYPE = "play", "bots", "type"
_UNSEEN = ("rules", "battle", "seed")
"""The fields of a result that say where it came from."""


def give_orders(session: Session, question: Question, *, blind: bool) -> None:
    """Each line is checked as it is typed, and all are given together.

    `blind` is for secret orders with no screen of their own, where nothing may be shown.
    """
    battle, seat, given = session.battle, question.seat, list[str]()
    if not blind:
        session.show_map(session.stage(), if_changed=True)
        say(*wars.armies(battle, seat))
    session.hint(_HOW_TO_ORDER)
    prompt = f"{session.name(seat)}, orders [let the day pass]: "
    try:
        while typed := session.read(prompt, mark=":"):
            with session.forgiving():
                battle.outlook(seat, question.id, {"orders": "; ".join([*given, typed])})
                given.append(typed)
    except (Interrupted, Leave):
        if given:
            say(Text("The orders that you typed for today were not given.", "yellow"))
        raise
    battle.answer(seat, question.id, {"orders": "; ".join(given)})


@dataclass(frozen=True)
class KeptWar:
    """A war in the library, where its battles are kept too."""

    library: Library
    number: int
    play: Callable[[Library, int, Battle, Control], None]

    def settle(self, session: Session, question: Question) -> None:
        """Has the battle that a question awaits played, left to the bots or typed in."""
        awaited = next(e for e in awaited_battles(session.battle) if e.question.id == question.id)
        session.question = question
        session.narrate(session.news())
        say(Text(question.prompt, "bold"))
        chosen: dict[str, object] = {}
        Filling(session, self._ways(awaited)).run(chosen.update)
        if chosen["how"] == _TYPE:
            _fill_in(session, question, {})
        elif values := self._fought(session, awaited, chosen["how"] == _PLAY, chosen.get("rules")):
            _confirm(session, awaited, values)

    def _ways(self, awaited: AwaitedBattle) -> Form:
        opened = awaited.listing(self.library, self.number)
        playing = f"Go on with battle {opened.id}" if opened else "Play it now"
        ways = (
            Option(_PLAY, playing),
            Option(_BOTS, "Leave it to the bots"),
            Option(_TYPE, "Type in the result", "It was fought elsewhere."),
        )
        usual = awaited.choice.war.setting.campaign.rules
        rules = Pick("rules", "Under", options(rule_set_ids()), usual, when=("how", (_PLAY,)))
        return (Pick("how", "How", ways, _PLAY), *[rules] * (not opened))

    def _fought(
        self, session: Session, awaited: AwaitedBattle, by_people: bool, rules: object
    ) -> Values | None:
        """Its result, or None if the players left it unfinished. Bots finish one that is open."""
        library, opened = self.library, awaited.listing(self.library, self.number)
        if not (opened or by_people):
            with progress("Fighting"):
                values = session.battle.ponder(awaited.question.id, opponents.DRILL)().value
            assert isinstance(values, dict)
            return values
        if opened:
            number = opened.id
        else:
            scenario = awaited.scenario(str(rules))
            number = awaited.open(library, self.number, session.control, scenario)
        battle = library.open(number)
        if by_people:
            noted = seating.noted(library.note(number, SEATING_NOTE), battle)
            say("")
            self.play(library, number, battle, noted or Control.noted(None, battle))
            session.forget_the_screen()
            say("", Text(f"Back to the war. That is battle {number} in the library.", "dim"))
        else:
            with progress("Fighting"):
                battle.play_on(opponents.every_seat())
        return awaited.result(library, self.number) if battle.outcome else None


def _confirm(session: Session, awaited: AwaitedBattle, values: Values) -> None:
    """Shows the result, which the GM may correct before it changes the war."""
    question, choice = awaited.question, awaited.choice
    result = choice.accept(values)
    names = [session.names[each] for each in choice.encounter.factions]
    rows = (
        (f"{each.name} ({names[side]})", *(f"{n:,}" for n in (each.troops, *astuple(lost))))
        for side in SIDES
        for each in choice.engaged(side)
        for lost in [result.losses[each.regiment.id]]
    )
    say(Text("A draw." if result.winner is None else f"{names[result.winner]} won.", "bold"))
    say(gauges.table(("Regiment", "Fought", "Fallen", "Fled", "Captured", "Left"), rows))
    say(*(f"{name} is {each.health.value}." for name, each in result.characters.items()))
    if session.keyboard.agrees("Take this result into the war? No corrects it. [yes]: "):
        session.battle.answer(question.seat, question.id, values)
    else:
        _fill_in(session, question, values)


def _fill_in(session: Session, question: Question, values: Values) -> None:
    """Asks for the result, offering `values`."""
    form = tuple(
        replace(each, default=values.get(each.name, each.default))
        for each in question.form
        if each.name not in _UNSEEN
    )
    say(Text("Enter keeps the value in brackets, and a `.` keeps all the rest.", "dim"))
    Filling(session, form).run(
        lambda typed: session.battle.answer(question.seat, question.id, {**values, **typed})
    )
