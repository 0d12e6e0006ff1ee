"""Commands for a player's groups and postures, and for the plan that the GM gives a side."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from rich.text import Text

from warroom.app import plans
from warroom.app.plans import SidePlan
from warroom.app.roles import Role
from warroom.cli.arguments import one_of
from warroom.cli.draw import gauges
from warroom.cli.play.session import Session
from warroom.cli.terminal import say
from warroom.engine.errors import NotOpen, WarroomError
from warroom.engine.plans.model import Posture, Temper
from warroom.engine.plans.portfolio import Scheme
from warroom.engine.seats import Seat
from warroom.text.parsing import plain
from warroom.text.wording import listed

T = TypeVar("T")

_TAKE_BACK = ("none", "off")
_POSTURES: Mapping[str, Posture | None] = {
    **{each.value: each for each in Posture},
    **Posture.synonyms(),
    **dict.fromkeys(_TAKE_BACK),
}
_EXAMPLES = (
    "Say `posture left flank`, `posture centre hold F7 until turn 4`, `posture all attack`, "
    "`posture van=1,2 take` for a group of your own, or `posture left none` to take one back."
)


def groups(session: Session, typed: str) -> None:
    side, _ = _side(session, typed)
    with _unseen(session, side) as covered:
        _list(session, _shown(session, side))
        if covered:
            session.keyboard.read("Press Enter to put it away: ")


def posture(session: Session, typed: str) -> None:
    side, order = _side(session, typed)
    if order and session.viewer is Seat.AUDIENCE:
        session.hint("That could be seen. `posture` alone asks behind a cover.")
    if order:
        _give(session, side, order)
        return
    with _unseen(session, side):
        _list(session, _shown(session, side))
        rows = ((f"  {word}", Text(words)) for word, words in plans.POSTURE_HELP.items())
        say(gauges.labelled(rows), Text(_EXAMPLES.replace("`posture ", "`"), "dim"))
        while order := session.keyboard.read("Group and posture [done]: "):
            with session.forgiving():
                _give(session, side, order.removeprefix("posture "))


def carry_on(session: Session, typed: str) -> None:
    side, _ = _side(session, typed)
    _role(session, side).carry_on(session.battle, side)


def plan(session: Session, typed: str) -> None:
    if not plans.offers_plans(session.battle):
        raise NotOpen("Only a battle on a map has plans.")
    side, rest = _leading(typed, _sides(session))
    if typed and not side:
        raise WarroomError(f"Begin with the side: {listed(session.names, 'or')}.")
    if side and rest:
        words = rest.replace(",", " ").split()
        temper = next((each for each in words if plain(each) in [*Temper]), None)
        scheme = " ".join(each for each in words if each != temper)
        given = scheme if scheme and plain(scheme) not in _TAKE_BACK else None
        session.role.give_plan(session.battle, side, given, temper)
        if session.viewer not in (Seat.GM, side):  # Otherwise the log tells of it.
            say(Text(f"{session.name(side)} has its orders."))
        return
    for each in [side] if side else session.battle.sides:
        shown = plans.side_plan(session.battle, session.role, each)
        untold = "It has been given no plan." if shown.known else "Any plan is secret."
        say(Text.assemble(session.labelled(shown.name, each), " ", " ".join(shown.story) or untold))
    say(Text(f"Plans: {', '.join(Scheme)}. Tempers: {', '.join(Temper)}.", "dim"))


def prompt(session: Session, side: Seat) -> None:
    """Before a decision on a map: says if that side's groups are waiting."""
    if side in session.battle.sides and session.battle.awaits_word(side):
        say(Text("Your groups wait: `go` has them carry on, `posture` changes one.", "bold"))


def at_the_end(session: Session) -> None:
    battle = session.battle
    shown = [plans.side_plan(battle, session.role, each) for each in battle.sides if battle.board]
    rows = [(session.labelled(s.name, s.seat), Text("\n".join(s.story))) for s in shown if s.story]
    if rows:
        say("", Text("The plans", "bold"), gauges.labelled(rows), "")


def _sides(session: Session) -> dict[str, Seat]:
    seats = session.battle.sides
    return {each.value: each for each in seats} | dict(zip(session.names, seats, strict=True))


def _leading(typed: str, known: Mapping[str, T]) -> tuple[T | None, str]:
    """What the longest name at the head of a line stands for, and the rest of the line."""
    words, named = typed.split(), {plain(name): each for name, each in known.items()}
    for count in range(len(words), 0, -1):
        if (name := plain(" ".join(words[:count]))) in named:
            return named[name], " ".join(words[count:])
    return None, typed


def _side(session: Session, typed: str) -> tuple[Seat, str]:
    """The one that the line begins with, or else the one being asked."""
    if session.battle.outcome or not session.battle.has_plans:
        raise NotOpen("Groups take postures only while a battle is fought on a map.")
    side, rest = _leading(typed, _sides(session))
    own = [each for each in session.battle.sides if each in session.role.sides]
    asked = session.question.seat if session.question else None
    if side and side not in own:
        raise NotOpen("That side is not yours to command. `plan` gives its bot a plan.")
    people = session.control.people(own)
    if side := side or (asked if asked in own else people[0] if len(people) == 1 else None):
        return side, rest
    raise WarroomError(f"Begin with the side: {listed(session.names, 'or')}.")


def _role(session: Session, side: Seat) -> Role:
    shared = session.viewer is Seat.AUDIENCE
    return Role.at_one_screen(session.control, side) if shared else session.role


def _shown(session: Session, side: Seat) -> SidePlan:
    return plans.side_plan(session.battle, _role(session, side), side)


@contextmanager
def _unseen(session: Session, side: Seat) -> Iterator[bool]:
    """Where two share the terminal, gives the screen to one. Says whether it was covered."""
    shared = session.viewer is Seat.AUDIENCE
    if covered := shared and session.keyboard.has_screen:
        session.keyboard.read(f"Press Enter when only {session.name(side)} can see: ")
    with session.privately(side) if shared else nullcontext():
        yield covered


def _list(session: Session, shown: SidePlan) -> None:
    def members(units: tuple[str, ...]) -> str:
        bodies = (each for each in shown.bodies if each.units[0] in units)
        return ", ".join(f"{each.name} ({' '.join(each.units)})" for each in bodies)

    rows = (
        (
            Text(f"  {each.name}", "bold cyan"),
            Text.assemble(each.task or "ordered one by one", (f"\n{members(each.units)}", "dim")),
        )
        for each in shown.groups
    )
    say(session.labelled(f"The groups of {shown.name}", shown.seat), gauges.labelled(rows))
    if shown.objectives:
        places = ", ".join(f"{each.name} ({each.at})" for each in shown.objectives)
        say(Text(f"Objectives: {places}.", "dim"))


def _give(session: Session, side: Seat, order: str) -> None:
    """Reads GROUP[=UNITS] POSTURE [PLACE] [until WHEN], or `all` and a whole plan."""
    battle, role = session.battle, _role(session, side)
    names = {each.name: each.name for each in _shown(session, side).groups}
    order, *cue = re.split(r"\s+until\s+", order, maxsplit=1, flags=re.IGNORECASE)
    until = cue[0] if cue else None
    name, equals, rest = (each.strip() for each in order.partition("="))
    units: list[str] = []
    if equals:
        units, rest = _units(rest)
    else:
        found, rest = _leading(order, {"all": "all"} | names)
        name = found or one_of(order.split()[0], names, "a group of yours")
    if not (name and rest) or (equals and not units):
        raise WarroomError(f"Name a group and a posture. {_EXAMPLES}")
    if name == "all" and not equals:
        if until:
            raise WarroomError("Only one group at a time takes `until`.")
        role.give_postures(battle, side, None if plain(rest) in _TAKE_BACK else rest)
        return
    word, _, at = rest.partition(" ")
    chosen = one_of(word, _POSTURES, "a posture")
    place = at.strip().removeprefix("at ").removeprefix("@") or None
    plans.change_group(battle, role, side, name, chosen, units, place, until)


def _units(typed: str) -> tuple[list[str], str]:
    """Those that are listed before the posture, and the rest of the line."""
    words = typed.split()
    starts = (at for at, word in enumerate(words) if at and plain(word) in _POSTURES)
    start = next(starts, len(words))
    units = (each.strip() for each in " ".join(words[:start]).split(","))
    return [each for each in units if each], " ".join(words[start:])
