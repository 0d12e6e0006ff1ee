"""Who may do what: the one place that says which questions and acts are a person's."""

from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from warroom.app.seating import BOTH_SIDES, PLAYING, Control
from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.questions import Question
from warroom.play.views import Offer, View


@dataclass(frozen=True)
class Role:
    """One person's part in a battle."""

    seat: Seat
    """Whose view they get."""
    sides: tuple[Seat, ...]
    """The sides whose own orders they may give."""
    gm: bool
    """They have the GM's powers."""

    @classmethod
    def in_seat(cls, control: Control, seat: Seat, *, host: bool) -> Self:
        """The host runs the program, and has the GM's powers as GM or as a solo player."""
        sides = tuple(each for each in BOTH_SIDES if seat in (each, Seat.GM))
        return cls(seat, sides, host and seat in (Seat.GM, control.solo))

    @classmethod
    def at_one_screen(cls, control: Control, alone: Seat | None = None) -> Self:
        """Whoever is at a screen that has no other seat to go to, and so keeps the GM's powers.

        `alone` is the seat that has it to itself just now.
        """
        role = cls.in_seat(control, alone or control.viewer, host=True)
        return cls(role.seat, role.sides or control.people, gm=True)

    @property
    def actor(self) -> Seat:
        """The seat in whose name they undo."""
        return Seat.GM if self.gm else self.seat

    @property
    def runs_on(self) -> tuple[Seat, ...]:
        """The seats whose dice and standing answers they may have seen to."""
        return PLAYING if self.gm else self.sides

    def questions(self, battle: Battle) -> list[Question]:
        """A solo player is asked the GM's questions too, but never the bot's."""
        asked = battle.questions(self.actor)
        return [each for each in asked if each.seat in (*self.sides, Seat.GM)]

    def view(self, battle: Battle) -> View:
        view = battle.view(self.seat)
        if self.actor is self.seat:
            return view
        can_undo = battle.view(self.actor).can_undo
        return replace(view, questions=tuple(self.questions(battle)), can_undo=can_undo)

    def answering(self, battle: Battle, question: str) -> Seat:
        """The seat in whose name they answer or preview the question of that id."""
        gms = any(each.id == question and each.seat is Seat.GM for each in battle.questions())
        return Seat.GM if self.gm and gms else self.seat

    def acts(self, battle: Battle, unit: str | None = None) -> list[Offer]:
        """All that they may do unasked, counting what `needs_peek` unless its title tells a secret.

        The title of a unit's leaving names the unit.
        """
        acts = (each for each in battle.acts(self.actor, unit) if self._commands(owner(each)))
        return [
            each for each in acts if not (each.key.startswith("leave") and self.needs_peek(each))
        ]

    def offers(self, battle: Battle, unit: str | None = None) -> list[Offer]:
        """The acts whose forms they may be shown as things stand."""
        return [each for each in self.acts(battle, unit) if not self.needs_peek(each)]

    def needs_peek(self, act: Offer) -> bool:
        """Whether its form holds a secret that neither they nor the ordering side may know."""
        ordering = [owner(act)] if owner(act) in self.sides else []
        return not any(map(act.seen_by.admits, (self.seat, *ordering)))

    def act(self, battle: Battle, key: str, value: object, unit: str | None = None) -> Offer:
        """Takes one of `offers`. A side's order is in its own name for as long as it may be."""
        offers = {each.key: each for each in self.offers(battle, unit)}
        if key not in offers and self.seat is not Seat.GM:
            raise NotOpen("That is not on offer to this seat now. Look at the table again.")
        sides = () if self.seat is Seat.GM else self.sides
        own = (side for side in sides if any(each.key == key for each in battle.acts(side, unit)))
        battle.act(next(own, Seat.GM), key, value, unit)
        return offers[key]

    def _commands(self, seat: Seat) -> bool:
        return seat is Seat.GM or seat in self.sides


def owner(act: Offer) -> Seat:
    """The side whose own order it is, or else the GM."""
    return Seat.of(act.side) if act.kind.is_for_sides else Seat.GM
