"""A session at the terminal: the battle, who is looking, and what they have been shown."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rich.console import RenderableType
from rich.text import Text

from warroom.app.roles import Role
from warroom.app.seating import Control
from warroom.cli.arguments import one_of
from warroom.cli.draw import gauges, sides, story
from warroom.cli.maps import sheet
from warroom.cli.maps.canvas import Scene
from warroom.cli.play.keyboard import Keyboard
from warroom.cli.terminal import console, progress, say
from warroom.engine.errors import WarroomError
from warroom.engine.picture import Area, Counter, Panel
from warroom.engine.seats import Seat
from warroom.library.database import LibraryError
from warroom.library.store import Stale
from warroom.play.battle import Battle
from warroom.play.players import POSTED
from warroom.play.questions import Question
from warroom.play.views import Line, View

BENEATH_THE_MAP = 22
"""Lines of the terminal kept for the rulers, the counters' names, the news and the question."""


class Interrupted(Exception):
    """The open form is dropped, because it was cancelled or the battle has changed."""


@dataclass(frozen=True)
class Verb:
    """A command that is always at hand. It is given the rest of its line."""

    name: str
    usage: str
    help: str
    do: "Callable[[Session, str], None]"
    changes: bool = False
    """It may change the battle or who plays it, so the question is put afresh."""
    aliases: tuple[str, ...] = ()


class Session:
    def __init__(
        self,
        battle: Battle,
        control: Control,
        remember: Callable[[Control], None],
        verbs: Sequence[Verb],
    ) -> None:
        self.battle, self.control, self._remember, self.verbs = battle, control, remember, verbs
        control.seat(battle)
        self.keyboard = Keyboard()
        self.alone: Seat | None = None
        """The seat that has the screen to itself just now."""
        self.holder: Seat | None = None
        """The seat that last had it."""
        self.question: Question | None = None
        """The one being put."""
        self.read_up_to: dict[Seat, int] = {}
        self.told: list[Line] = []
        self.asked_in: str | None = None
        self.latest: list[Line] = []
        """What `why` explains."""
        self.heading: str | None = None
        self.drawn: tuple[Panel, ...] | None = None
        self.scene: Scene | None = None
        self._map: list[Text] = []
        """The lines of the one last drawn."""
        self.zoom = 0
        self.tape: bool | None = None
        """Whether to say what to do on a real table; None until the player has said."""
        self.work_told: set[tuple[int, str]] = set()
        self.hints: set[str] = set()
        self._by_word: Mapping[str, Verb] = {
            word: verb for verb in verbs for word in (verb.name, *verb.aliases)
        }

    @property
    def usual_viewer(self) -> Seat:
        return self.control.viewer

    @property
    def viewer(self) -> Seat:
        return Seat.GM if self.battle.outcome else self.alone or self.usual_viewer

    @property
    def role(self) -> Role:
        return Role.at_one_screen(self.control, self.alone)

    @property
    def view(self) -> View:
        return self.battle.view(self.viewer)

    @property
    def names(self) -> tuple[str, ...]:
        return self.battle.record.header.sides

    def reseat(self, control: Control) -> None:
        control.check(self.battle)
        self.control.log_change(self.battle, control)
        self._remember(control)
        before, self.control = self.usual_viewer, control
        control.seat(self.battle)
        if before is not self.usual_viewer:
            self.told, self.drawn = self.battle.log(self.usual_viewer), None

    def name(self, seat: Seat) -> str:
        return "the GM" if seat.side is None else self.names[seat.side]

    def counter(self, name: str) -> Counter:
        """A counter in sight, by its id or its name."""
        counters = self.view.picture.counters
        known = {each.id: each for each in counters} | {each.name: each for each in counters}
        return known.get(name) or one_of(name, known, "a unit in sight")

    def read(
        self, prompt: str, claims: Callable[[str], bool] = lambda word: False, mark: str = ""
    ) -> str:
        """The next line that is not a command. A leading slash makes it one, whatever is asked.

        A line is an answer if `claims` takes its first word, or if it holds the `mark`.
        """
        while True:
            typed = self.keyboard.read(prompt)
            word, _, rest = typed.partition(" ")
            verb = self._by_word.get(word.removeprefix("/").casefold())
            if verb is None or claims(word) or (mark and mark in typed and typed[0] != "/"):
                return typed
            with self.forgiving():
                with self.control.logging_reopening(self.battle):
                    verb.do(self, rest.strip())
                if verb.changes:
                    raise Interrupted

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """Says why something was refused, and plays on. A library that fails ends the session."""
        try:
            yield
        except (LibraryError, Stale):
            raise
        except WarroomError as error:
            say(Text(str(error), "red"))

    def hint(self, text: str) -> None:
        """Said once in a session."""
        if text not in self.hints:
            self.hints.add(text)
            say(Text(text, "dim"))

    @contextmanager
    def privately(self, seat: Seat) -> Iterator[None]:
        """Gives the screen to one seat, and leaves the shared one as it was."""
        before = self.alone, self.heading, self.drawn, self.scene, self._map
        with self.keyboard.private():
            self.alone = self.holder = seat
            self.forget_the_screen()
            try:
                yield
            finally:
                self.alone, self.heading, self.drawn, self.scene, self._map = before

    def play_on(self, further: Control | None = None) -> None:
        """Plays what needs no person; or, as a step that was asked for, what `further` answers."""
        control, asked = further or self.control, further is not None
        posted = any(each.player == POSTED for each in self.battle.questions())
        if not (control.rolled or control.routine or posted):
            return
        with progress("Playing on") as update:
            while True:
                before = len(self.battle.record.entries)
                control.play_on(self.battle, beats=25, asked=asked)
                if len(self.battle.record.entries) == before:
                    return
                update(f"Playing on: {self.battle.record.checkpoint()[1].clock.label}")
                asked = False

    def news(self) -> list[Line]:
        """What has happened since it was last asked."""
        lines = self.battle.log(self.usual_viewer)
        same = in_common(self.told, lines)
        self.told = lines
        self.latest = lines[same:] or self.latest
        return lines[same:]

    def tell(self, lines: list[Line], *, after: str | None = None, working: bool = False) -> None:
        say(*story.story(lines, after=after, working=working, secrets=not self.battle.is_war))

    def narrate(self, lines: list[Line]) -> None:
        if lines:
            self.tell(lines, after=self.heading)
            self.latest, self.heading = lines, lines[-1].clock

    def head(self, clock: str) -> None:
        if clock != self.heading:
            self.heading = clock
            say(*story.heading(clock))

    def forget_the_screen(self) -> None:
        """The heading, the armies and the map will be shown afresh."""
        self.heading, self.drawn, self._map = None, None, []

    def show_panels(self, view: View, *, again: bool = False) -> None:
        shown = view.picture.panels
        if shown and again:
            say(gauges.panels(shown, console().width))
        elif shown and self.battle.board:
            if changed := _changes(self.drawn or (), shown):
                say(gauges.readings(changed))
        elif shown and shown != self.drawn:
            say(gauges.panels(shown, console().width))
        self.drawn = shown

    def stage(
        self,
        areas: Sequence[Area] = (),
        active: Sequence[str] = (),
        targets: Sequence[str] = (),
    ) -> Scene:
        """The board as it is now, with some things marked. It looks where the last event was."""
        board, picture = self.battle.board, self.view.picture
        if board is None:
            raise WarroomError("This battle has no map. `armies` shows both sides.")
        if self.battle.is_war:
            from warroom.cli.maps import regions

            own = (each.at for each in picture.counters if each.id in active)
            scene = regions.scene(self.battle, picture, self.zoom)
            return replace(scene, active=(*active,), focus=next(own, None))
        marked = (*picture.areas, *(each for each in areas if each.seen_by.admits(self.viewer)))
        scene = Scene(board, picture.counters, marked, (*active,), (*targets,), zoom=self.zoom)
        if active:
            return scene
        places = {counter.id: at for counter, at in scene.placed}
        busy = (unit for line in reversed(self.latest) for unit in line.event.units)
        return replace(scene, focus=next((places[unit] for unit in busy if unit in places), None))

    def show_map(self, scene: Scene, *, key: bool = False, if_changed: bool = False) -> None:
        screen = console()
        height = max(16, screen.height - BENEATH_THE_MAP) if screen.is_terminal else 30
        parts: list[RenderableType] = [
            *sheet.drawn(scene, screen.width, height, listing=not self.battle.is_war)
        ]
        lines = [each for each in parts if isinstance(each, Text)]
        if key or self.scene is None:
            parts += sheet.key(scene, self.names)
        if if_changed and lines == self._map:
            self.hint("The map is as it was. `map` draws it again.")
        else:
            say(*parts, *sheet.markings(scene))
        self.scene, self._map = scene, lines

    def labelled(self, text: str, seat: Seat) -> Text:
        return Text(text, "bold") if seat.side is None else sides.named(text, seat.side)


def in_common(old: Sequence[Line], new: Sequence[Line]) -> int:
    """How many lines two tellings of the log share, up to where an undo has parted them."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (was, now) in pairs if was != now), min(len(old), len(new)))


def _changes(before: Sequence[Panel], after: Sequence[Panel]) -> list[Panel]:
    """The panels with only those gauges that read differently now."""
    old = {(panel.title, each.label): each.text for panel in before for each in panel.gauges}
    changed = (
        Panel(
            panel.title,
            panel.side,
            tuple(each for each in panel.gauges if old.get((panel.title, each.label)) != each.text),
        )
        for panel in after
    )
    return [panel for panel in changed if panel.gauges]
