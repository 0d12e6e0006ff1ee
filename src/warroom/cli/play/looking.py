"""Commands that only look."""

import sys
from contextlib import suppress
from dataclasses import replace

from rich.text import Text

from warroom.analysis import odds as analysis
from warroom.cli.arguments import one_of
from warroom.cli.draw import chances, gauges, sides
from warroom.cli.maps import sheet
from warroom.cli.play.asking import own_screen
from warroom.cli.play.filling import choose
from warroom.cli.play.session import Session
from warroom.cli.terminal import console, counting, progress, say
from warroom.engine.errors import WarroomError
from warroom.engine.picture import Fact
from warroom.engine.seats import Seat
from warroom.play.aid import aid_for
from warroom.text.parsing import plain, whole_number

LOG_LINES = 20
CLOSEST = 3


def armies(session: Session, typed: str) -> None:
    session.show_panels(session.view, again=True)
    if session.battle.is_war:
        units(session, typed)


def log(session: Session, typed: str) -> None:
    lines = session.battle.log(session.viewer)
    if lines:
        session.tell(lines[-_how_many(typed, LOG_LINES) :])
    else:
        say("Nothing has happened.")
    session.heading = None


def why(session: Session, typed: str) -> None:
    """The arithmetic of the latest events or, failing those, of the figures as they stand."""
    lines = [each for each in session.battle.log(session.viewer) if each.event.kind != "outcome"]
    worked = [each.clock for each in lines if each.event.working or each.event.throws]
    since = len(lines) - [each.clock for each in lines].index(worked[-1]) if worked else 0
    usual = min(max(since, len(session.latest)), LOG_LINES)
    count = 0 if plain(typed) == "armies" else _how_many(typed, usual)
    if count and lines:
        session.tell(lines[-count:], working=True)
        session.heading = None
    else:
        say(gauges.panels(session.view.picture.panels, console().width, working=True))


def _how_many(typed: str, usual: int) -> int:
    if not typed:
        return usual
    if plain(typed) == "all":
        return sys.maxsize
    with suppress(ValueError):
        if (count := whole_number(typed)) > 0:
            return count
    raise WarroomError("Give a number of lines, or `all`.")


def odds(session: Session, typed: str) -> None:
    """Ctrl-C gives them up, and play goes on."""
    battle, viewer = session.battle, session.viewer
    try:
        if plain(typed).replace("_", "") == "whatif":
            with progress("Trying each change"):
                worths = analysis.what_if(battle, seat=viewer)
            return say(chances.worths(worths))
        trials = _trials(typed)
        with counting(
            "Working out the odds (Ctrl-C stops)", "wars" if battle.is_war else "battles"
        ) as count:
            found = analysis.odds(battle, seat=viewer, trials=trials, keep_going=count)
    except KeyboardInterrupt:
        return say("Stopped.")
    return say(*chances.chances(found, war=battle.is_war))


def _trials(typed: str) -> int | None:
    try:
        return whole_number(typed) if typed else None
    except ValueError:
        raise WarroomError("Say `odds`, `odds what-if`, or how many battles to sample.") from None


def aid(session: Session, typed: str) -> None:
    rules = session.battle.rules
    say(Text(f"{rules.title}, by {rules.credit}", "bold"))
    for part in aid_for(session.battle, session.viewer):
        say(
            "",
            gauges.gauges([part], working=True) if isinstance(part, Fact) else gauges.sheet(part),
        )


def mine(session: Session, typed: str) -> None:
    """One of two people at the terminal looks at their own figures."""
    if session.viewer is not Seat.AUDIENCE:
        return own_screen(session)
    seat = Seat.of(choose(session, "Whose", session.names, typed)[0])
    return _glance(session, seat, f"Press Enter when only {session.name(seat)} can see: ")


def peek(session: Session, typed: str) -> None:
    if session.viewer is Seat.GM:
        raise WarroomError("Nothing is hidden from you.")
    if session.keyboard.agrees("A peek goes in the log for good. Peek? [yes]: "):
        session.battle.remark("A player peeked at the GM's view.")
        _glance(session, Seat.GM, "")


def _glance(session: Session, seat: Seat, cover: str) -> None:
    keyboard = session.keyboard
    if cover and keyboard.has_screen:
        keyboard.read(cover)
    with session.privately(seat):
        own_screen(session)
        if session.battle.board:
            session.show_map(session.stage())
        if keyboard.has_screen:
            keyboard.read("Press Enter to put it away: ")


def show_map(session: Session, typed: str) -> None:
    """The bare map about the active unit, or about another unit or a place, or whole."""
    scene, last = session.stage(), session.scene
    if last and last.counters == scene.counters:
        scene = replace(scene, active=last.active, focus=last.focus)
    if plain(typed) == "all":
        scene = replace(scene, zoom=-1)
    elif typed:
        try:
            focus = session.counter(typed).at
        except WarroomError:
            try:
                focus = scene.board.layout.point(typed.removeprefix("@"))
            except ValueError as error:
                raise WarroomError(str(error)) from None
        scene = replace(scene, focus=focus, zoom=max(scene.zoom, 0))
    session.show_map(scene, key=True)


def zoom(session: Session, typed: str) -> None:
    step = one_of(typed or "in", {"in": 1, "out": -1}, "a way to zoom")
    session.zoom = max(-1, min(CLOSEST, session.zoom + step))
    show_map(session, "")


def units(session: Session, typed: str) -> None:
    if session.battle.is_war:
        from warroom.cli.draw import wars

        known = session.battle, session.viewer
        return say(*wars.places(*known), *wars.characters(*known), *wars.armies(*known))
    if not (counters := session.view.picture.counters) or not session.battle.board:
        return armies(session, typed)
    return say(sheet.roster(session.stage(), counters))


def look(session: Session, typed: str) -> None:
    if not session.view.picture.counters:
        return armies(session, typed)
    active = session.scene.active if session.scene else ()
    if not (typed or active):
        raise WarroomError("Name a unit, by its id. `units` lists them.")
    counter, before = session.counter(typed or active[0]), session.scene
    profile = session.battle.profile(session.viewer, counter.id)
    if session.battle.board and counter.at:
        session.show_map(session.stage(profile.areas, [counter.id], profile.targets))
        session.scene = before
    title = counter.name if session.battle.is_war else f"{counter.id} {counter.name}"
    say(sides.named(title, counter.side))
    named = [_named(session, each) for each in profile.targets[: sheet.LISTED]]
    marks = ", ".join([*named, *profile.targets[sheet.LISTED :]])
    targets = [Fact("Targets", marks, counter.seen_by)] if marks else []
    return say(gauges.gauges([*profile.gauges, *targets], sides.colour(counter.side), working=True))


def _named(session: Session, unit: str) -> str:
    names = (each.name for each in session.view.picture.counters if each.id == unit)
    return " ".join([unit, *names])
