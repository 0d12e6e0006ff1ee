"""The loop of `warroom play`: play on, tell, ask, and at the end show every secret."""

from contextlib import suppress
from functools import partial
from typing import NoReturn

from rich.text import Text

from warroom.app.seating import Control
from warroom.cli.draw import story
from warroom.cli.play import characters, plans
from warroom.cli.play.asking import ask
from warroom.cli.play.keyboard import Leave
from warroom.cli.play.session import Interrupted, Session, in_common
from warroom.cli.play.verbs import VERBS
from warroom.cli.terminal import say
from warroom.library.store import SEATING_NOTE, Library
from warroom.play.battle import Battle

RECALLED = 8
"""How many lines of the log a resumed battle opens with."""


def play(library: Library, number: int, battle: Battle, control: Control) -> None:
    """Plays a battle or a war of the library, until it is over or the player leaves."""
    session = Session(battle, control, partial(library.set_note, number, SEATING_NOTE), VERBS)
    say(*story.title(battle.rules))
    session.told = battle.log(control.viewer)[:-RECALLED]
    with suppress(Leave):
        while True:
            with suppress(Interrupted):
                _step(session, library, number)


def _step(session: Session, library: Library, number: int) -> None:
    session.play_on()
    if session.battle.outcome:
        if session.battle.is_war:
            _end_of_a_war(session, number)
        _end(session)
    # Whoever holds the terminal answers first, which halves the passing to and fro.
    holder = session.holder if session.keyboard.has_screen else None
    question = min(session.battle.questions(), key=lambda each: each.seat is not holder)
    if question.concerns:
        from warroom.cli.play.wars import KeptWar

        with session.forgiving():
            KeptWar(library, number, play).settle(session, question)
    else:
        ask(session, question)


def _end_of_a_war(session: Session, number: int) -> NoReturn:
    """Its secrets are too many to list, so they are left to the chronicle."""
    from warroom.cli.draw import wars

    told = {id(each.event) for each in session.told}
    lines = session.battle.log()
    start = max((at + 1 for at, each in enumerate(lines) if id(each.event) in told), default=0)
    session.narrate(wars.notable(lines[start:]))
    session.told = lines
    say("", *wars.factions(session.battle), "", *wars.characters(session.battle))
    say(Text(f"For the chronicle, with maps: warroom report {number} war.html", "dim"))
    session.read("`undo`, `map` and `log` still work. Enter leaves: ")
    raise Leave


def _end(session: Session) -> NoReturn:
    """The log is now the GM's, so what was told is found by counting the lines open to all."""
    lines, viewer = session.battle.log(), session.usual_viewer
    told = [each for each in session.told if not each.was_secret]
    public = [at for at, each in enumerate(lines) if not each.was_secret]
    known = in_common(told, [lines[at] for at in public])
    start = public[known - 1] + 1 if known else 0
    session.narrate(lines[start:])
    say("")
    session.show_panels(session.view, again=True)
    if session.battle.board:
        session.show_map(session.stage())
    if kept := [each for each in lines[:start] if not each.event.seen_by.admits(viewer)]:
        say("", Text("What was kept secret", "bold"), *story.story(kept), "")
    plans.at_the_end(session)
    if session.battle.outcome and (kept or session.battle.board):
        say(Text(session.battle.outcome.text, "bold"))  # It has scrolled off the screen by now.
    session.told += [each for each in lines[start:] if not each.was_secret]
    characters.at_the_end(session)
    session.read("`undo`, `why` and `log` still work. Enter leaves: ")
    raise Leave
