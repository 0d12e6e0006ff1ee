"""The loop of `warroom play`: play on, tell, ask, and at the end show every secret."""

from collections.abc import Callable
from contextlib import suppress

from rich.text import Text

from warroom.app.seating import Control
from warroom.cli.draw import story
from warroom.cli.play import characters
from warroom.cli.play.asking import ask
from warroom.cli.play.keyboard import Leave
from warroom.cli.play.session import Interrupted, Session, in_common
from warroom.cli.play.verbs import VERBS
from warroom.cli.terminal import say
from warroom.play.battle import Battle

RECALLED = 8
"""How many lines of the log a resumed battle opens with."""


def play(battle: Battle, control: Control, remember: Callable[[Control], None]) -> None:
    """Plays until the battle is over or the player leaves. `remember` stores `control`."""
    session = Session(battle, control, remember, VERBS)
    say(*story.title(battle.rules))
    session.told = battle.log(control.viewer)[:-RECALLED]
    with suppress(Leave):
        while True:
            with suppress(Interrupted):
                _step(session)


def _step(session: Session) -> None:
    session.play_on()
    if session.battle.outcome:
        _end(session)
    else:
        # Whoever holds the terminal answers first, which halves the passing to and fro.
        holder = session.holder if session.keyboard.has_screen else None
        ask(session, min(session.battle.questions(), key=lambda each: each.seat is not holder))


def _end(session: Session) -> None:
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
    if session.battle.outcome and (kept or session.battle.board):
        say(Text(session.battle.outcome.text, "bold"))  # It has scrolled off the screen by now.
    session.told += [each for each in lines[start:] if not each.was_secret]
    characters.at_the_end(session)
    session.read("`undo`, `why` and `log` still work. Enter leaves: ")
    raise Leave
