"""Answering on a board: typing a place or a target does what a click would."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from string import ascii_lowercase

from rich.text import Text

from warroom.cli.draw import gauges
from warroom.cli.maps import sheet
from warroom.cli.maps.glyphs import COMPASS
from warroom.cli.play.draft import Draft, split
from warroom.cli.play.filling import Filling
from warroom.cli.play.session import Session
from warroom.cli.terminal import say
from warroom.engine.board import Point
from warroom.engine.errors import Illegal, Malformed
from warroom.engine.forms import Field, Halves, Number, Pick, Several, Values
from warroom.engine.picture import Counter, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.play.questions import Question
from warroom.text.parsing import plain

MOST_PROPOSALS = 12
_NUMBERS = tuple(str(number + 1) for number in range(MOST_PROPOSALS))
_LETTERS = tuple(ascii_lowercase[:MOST_PROPOSALS])


class Pointing(Filling):
    """A key takes one of the proposals last listed, so options are typed by name."""

    def __init__(self, session: Session, question: Question) -> None:
        self.question, self.opening = question, _preview(session, question, Gesture())
        self.pointable = self.opening != Preview()
        super().__init__(session, question.form, by_number=not self.pointable)
        self.selection: tuple[str, ...] = ()
        self._unit_fields = [each.name for each in question.form if each.selection]
        self.proposals: Sequence[Proposal] = ()
        self._first: Sequence[Proposal] = ()
        """Those that the question opened with."""
        numeric = any(each.id.isdecimal() for each in session.view.picture.counters)
        self.keys = _LETTERS if numeric else _NUMBERS
        """What is typed for each proposal: a letter, where numbers are the counters' ids."""
        self.weighed = False
        """The answer is a proposal, whose outlook has been shown."""

    def show(self) -> None:
        """The map for the question, with what its unit can do."""
        preview = self.opening
        if len(preview.actors) == 1:
            self.selection = preview.actors
            if not (preview.areas or preview.proposals):
                preview = _preview(self.session, self.question, Gesture(self.selection))
        scene = self.session.stage(preview.areas, self.selection, preview.targets)
        zones = (area for area in scene.areas if area.marking is Marking.ZONE and area.points)
        ours = (each.points for each in zones if each.side == self.question.seat.side)
        places = chain(
            (at for counter, at in scene.placed if counter.id in preview.actors),
            [scene.focus] if scene.focus else (points[len(points) // 2] for points in ours),
        )
        self.session.show_map(replace(scene, focus=next(places, None)), if_changed=True)
        absent = [e for e in scene.counters if e.at is None and e.id in preview.actors]
        if absent:
            names = [Text(f"{each.id} {each.name}") for each in absent[: sheet.LISTED]]
            if more := len(absent) - len(names):
                names.append(Text(f"and {more:,} more", "dim"))
            say(gauges.Flow([Text("Not yet on the board:", "dim"), *names]))
        self.proposals = self._first = preview.proposals[:MOST_PROPOSALS]

    def describe(self, field: Field) -> None:
        if not self.pointable or not isinstance(field, Pick | Several):
            return super().describe(field)
        names = ", ".join(each.value for each in field.options[:30])
        more = f" and {len(field.options) - 30:,} more" * (len(field.options) > 30)
        say(Text.assemble((f"{field.label}: ", "dim"), (names, "cyan"), (more, "dim")))
        self._list()
        return self.session.hint(
            "Type a place or a unit's id to see what can be done there, and pick from the list; "
            "or type the whole order. `options` explains each."
        )

    def take(self, typed: str) -> Values | None:
        counts = isinstance(self.draft.asked, Number | Halves)
        listed = dict(zip(self.keys, self.proposals, strict=False))
        self.weighed = typed.casefold() in listed and not counts
        if self.weighed:
            return listed[typed.casefold()].values
        if plain(typed) == "options" and (field := self.draft.asked):
            Filling.describe(self, field)
            return None
        try:
            values = super().take(typed)
        except Malformed:
            if not (self.pointable and self._point(typed)):
                raise
            return None
        if values is not None:
            # If the order is refused, the question starts again and the keys must still work.
            self.proposals = self.proposals or self._first
            return values
        self.proposals = ()
        if self.pointable:
            self._select(self._chosen())
        return None

    def _chosen(self) -> tuple[str, ...]:
        chosen = next(filter(None, map(self.draft.values.get, self._unit_fields)), ())
        return chosen if isinstance(chosen, tuple) else (str(chosen),) * bool(chosen)

    def _select(self, units: tuple[str, ...]) -> None:
        if units and units != self.selection:
            self.selection = units
            preview = _preview(self.session, self.question, Gesture(units))
            self.session.show_map(self.session.stage(preview.areas, units, preview.targets))
            self.proposals = [*filter(self._fits, preview.proposals)][:MOST_PROPOSALS]
            if preview.targets:
                say(Text.assemble(("Targets: ", "dim"), ", ".join(preview.targets)))
            if preview.refusal:
                say(Text(preview.refusal, "yellow"))

    def _fits(self, proposal: Proposal) -> bool:
        """Whether it agrees with what has been typed of the order so far."""
        typed = (item for item in self.draft.values.items() if item[0] not in self._unit_fields)
        return all(proposal.values.get(name, value) == value for name, value in typed)

    def _point(self, typed: str) -> bool:
        """Reads `[UNITS] [ACTION] PLACE-OR-TARGET [FACING]`, and lists what that could mean."""
        words = split(typed.replace(", ", ","))
        facing = None
        names = {name for e in self.session.view.picture.counters for name in _names(e)}
        if len(words) > 1 and words[-1].casefold() in COMPASS and words[-1] not in names:
            facing = 45 * COMPASS.index(words.pop().casefold())
        if len(words) == 1 and facing is None and (units := self._actors(words[0])):
            self.draft = Draft(self.draft.form, by_number=False)
            if self.draft.form[0].selection:
                with suppress(Malformed):
                    self.draft.take(",".join(units))
            self.selection = ()
            self._select(units)
            self.described = None
            return True
        units = ()
        while len(words) > 1 and (more := self._actors(words[0])):
            units, words = (*units, *more), words[1:]
        units = units or self._chosen() or self.selection
        if not words or (found := self._target(words, units, facing)) is None:
            return False
        gesture, action = found
        preview = _preview(self.session, self.question, gesture)
        wanted = [each for each in preview.proposals if _mentions(each, action)]
        if not units and len(self.opening.actors) > 1 and preview == self.opening:
            wanted = []
        if not wanted:
            if action and preview.proposals and not preview.refusal:
                return False
            raise Illegal(preview.refusal or self._nothing(units))
        self.selection, self.proposals = units, wanted[:MOST_PROPOSALS]
        if preview.refusal:
            say(Text(preview.refusal, "yellow"))
        self._list()
        return True

    def _nothing(self, units: tuple[str, ...]) -> str:
        actors = self.opening.actors
        if units or not actors:
            return "Nothing can be done there."
        return f"Name a unit first, such as {actors[0]}, and then the place."

    def _actors(self, word: str) -> tuple[str, ...]:
        """The units that a word names, by ids with commas or by their group, if all can act."""
        counters = [e for e in self.session.view.picture.counters if e.id in self.opening.actors]
        found = [
            [each.id for each in counters if plain(part) in map(plain, _names(each))]
            for part in word.strip('"').split(",")
            if part
        ]
        return tuple(unit for units in found for unit in units) if all(found) else ()

    def _target(
        self, words: list[str], units: tuple[str, ...], facing: int | None
    ) -> tuple[Gesture, list[str]] | None:
        """A unit's id comes before a cell of the same name, which `@` then picks out."""
        counters, board = self.session.view.picture.counters, self.session.battle.board
        assert board
        named = [(each.id, each) for each in counters]
        named += [(name, each) for each in counters for name in _names(each)]
        for name, counter in named:
            if counter.at and plain(name) == plain(words[-1]):
                return Gesture(units, counter.at, counter.id, facing), words[:-1]
        for count in (1, 2):
            with suppress(ValueError):
                at: Point = board.layout.point(" ".join(words[-count:]).removeprefix("@"))
                there = sorted((e for e in counters if e.at == at), key=lambda e: -e.full)
                return Gesture(units, at, there[0].id if there else None, facing), words[:-count]
        return None

    def _described(self, proposal: Proposal) -> Text:
        """It names the units that would move, where they are more than those selected."""
        movers = [each.id for each in proposal.ghosts]
        others = f" ({', '.join(movers)})" * bool({*movers} - {*self.selection})
        outlook = "; ".join(f"{each.label}: {each.text}" for each in proposal.outlook)
        return Text.assemble(proposal.label, others, (f"  {outlook}".rstrip(), "dim"))

    def _list(self) -> None:
        """A line each as far as the last that has an outlook; the rest run on."""
        rows = [
            (Text(f"  {key}", "bold cyan"), self._described(each))
            for key, each in zip(self.keys, self.proposals, strict=False)
        ]
        lined = max((at for at, each in enumerate(self.proposals, 1) if each.outlook), default=0)
        if rows[:lined]:
            say(gauges.labelled(rows[:lined]))
        if rows[lined:]:
            say(gauges.Flow([Text(" ").join(row) for row in rows[lined:]]))


def _preview(session: Session, question: Question, gesture: Gesture) -> Preview:
    return session.battle.preview(question.seat, question.id, gesture)


def _names(counter: Counter) -> list[str]:
    """Its id, its group, and the short name that a group may carry in brackets."""
    return [counter.id, *filter(None, [counter.group]), *re.findall(r"\((.+)\)$", counter.group)]


def _mentions(proposal: Proposal, action: list[str]) -> bool:
    said = plain(" ".join([proposal.label, *map(str, proposal.values.values())]))
    return all(plain(word) in said for word in action)
