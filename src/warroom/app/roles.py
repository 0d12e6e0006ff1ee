"""Who may do what: the one place that says which questions and acts are a person's."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from warroom.app.seating import ANY_SIDE, Control, playing
from warroom.engine.acts import StandingOrders
from warroom.engine.errors import NotOpen
from warroom.engine.forms import Several, fill
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.entries import Kind
from warroom.play.players import COMMANDER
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
    player: str = COMMANDER
    """Their id, if they act only for the characters and units that they were given."""

    @classmethod
    def of_player(cls, seat: Seat, player: str) -> Self:
        return cls(seat, (), gm=False, player=player)

    @classmethod
    def in_seat(cls, control: Control, seat: Seat, *, host: bool) -> Self:
        """The host runs the program, and has the GM's powers as GM or as a solo player."""
        sides = tuple(each for each in ANY_SIDE if seat in (each, Seat.GM))
        return cls(seat, sides, host and seat in (Seat.GM, control.solo))

    @classmethod
    def at_one_screen(cls, control: Control, alone: Seat | None = None) -> Self:
        """Whoever is at a screen that has no other seat to go to, and so keeps the GM's powers.

        `alone` is the seat that has it to itself just now.
        """
        role = cls.in_seat(control, alone or control.viewer, host=True)
        return cls(role.seat, role.sides or control.people(ANY_SIDE), gm=True)

    @property
    def is_common(self) -> bool:
        """Both sides look at this screen, so it has no form that could show a secret."""
        return self.gm and self.seat is Seat.AUDIENCE

    @property
    def actor(self) -> Seat:
        """The seat in whose name they undo."""
        return Seat.GM if self.gm else self.seat

    def runs_on(self, battle: Battle) -> tuple[str, ...]:
        """The seats and players for whom they may have dice rolled and standing answers given."""
        if self.gm:
            return (*playing(battle), *battle.players.by_id)
        return (self.player,) if self.player else self.sides

    def questions(self, battle: Battle) -> list[Question]:
        """A solo player gets the GM's questions too, but none that is for or about bots alone."""
        asked = battle.questions(self.actor)
        if self.is_common:
            return [replace(each, form=()) if each.secret else each for each in asked]
        if self.gm:
            own = (each for each in asked if each.seat in (*self.sides, Seat.GM))
            return [e for e in own if not e.concerns or any(s in e.concerns for s in self.sides)]
        return [each for each in asked if each.player == self.player]

    def view(self, battle: Battle) -> View:
        view = battle.view(self.seat)
        if self.actor is self.seat and not (self.player or battle.players.by_id):
            return view
        can_undo = battle.can_undo(self.actor, self.player)
        return replace(view, questions=tuple(self.questions(battle)), can_undo=can_undo)

    def answering(self, battle: Battle, question: str) -> Seat:
        """The seat in whose name they answer or preview the question of that id."""
        asked = next((each for each in battle.questions(self.actor) if each.id == question), None)
        if asked and not self.gm and asked.player != self.player:
            raise NotOpen("That question is somebody else's. Look at the table again.")
        if asked and self.is_common:
            if asked.secret:
                raise NotOpen("That answer may be a secret. Take the device, and give it unseen.")
            return asked.seat
        return Seat.GM if asked and asked.seat is Seat.GM else self.seat

    def answer(self, battle: Battle, question: str, value: object) -> None:
        """A player who makes a decision has had their chance of an exploit in that round."""
        now = battle.exploit_round()
        deciding = self.player and any(
            each.kind is not Kind.DICE for each in self.questions(battle)
        )
        battle.answer(self.answering(battle, question), question, value)
        if deciding and now is not None:
            battle.players.ready[self.player] = now

    def be_ready(self, battle: Battle) -> None:
        """Lets this round go on without their exploit or, for the GM, without anybody's."""
        if not (self.gm or self.player):
            raise NotOpen("Play waits only for players with characters, or for the GM's word.")
        if (now := battle.exploit_round()) is not None:
            players = battle.players
            players.ready |= dict.fromkeys(players.by_id if self.gm else [self.player], now)

    def acts(self, battle: Battle, unit: str | None = None) -> list[Offer]:
        """All that they may do unasked, counting what `needs_peek` unless its title tells a secret.

        The title of a unit's leaving names the unit.
        """
        offered = battle.acts(self.actor, unit)
        if self.gm:
            acts = [each for each in offered if owner(each) in (*self.sides, Seat.GM)]
        else:
            acts = [own for each in offered if (own := self._own_part(battle, each))]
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
        if not self.gm and self.seat is not Seat.GM:
            battle.act(self.seat, key, _naming_units(offers[key], value), unit, self.player)
            return offers[key]
        sides = () if self.seat is Seat.GM else (s for s in self.sides if s in battle.sides)
        own = (side for side in sides if any(each.key == key for each in battle.acts(side, unit)))
        battle.act(next(own, Seat.GM), key, value, unit)
        return offers[key]

    def give_plan(self, battle: Battle, side: Seat, plan: object, temper: object) -> None:
        if not self.gm:
            raise NotOpen("Only the GM gives a side a plan or a temper. Give postures instead.")
        battle.give_plan(side, plan, temper)

    def groups(self, battle: Battle, side: Seat) -> dict[str, tuple[str, ...]]:
        """The usual groups of the units to which they may give postures."""
        return battle.groups(side, self._holder(side))

    def give_postures(
        self,
        battle: Battle,
        side: Seat,
        postures: object,
        instead_of: Collection[str] | None = None,
    ) -> None:
        holder, as_gm = self._holder(side), self.seat is Seat.GM
        battle.give_postures(side, postures, holder, as_gm=as_gm, instead_of=instead_of)

    def carry_on(self, battle: Battle, side: Seat) -> None:
        battle.carry_on(side, self._holder(side), as_gm=self.seat is Seat.GM)

    def commands(self, side: Seat) -> bool:
        """Whether they may give postures to any units of that side that they hold."""
        return side in self.sides or bool(self.player and side is self.seat)

    def _holder(self, side: Seat) -> str | None:
        """Whose of that side's units they command; None for all of them."""
        if not self.commands(side):
            raise NotOpen("That side is not yours to command.")
        return None if self.seat is Seat.GM else self.player

    def _own_part(self, battle: Battle, act: Offer) -> Offer | None:
        """An exploit goes with its character, and standing orders with their units.

        All else is the commander's.
        """
        players, gesture = battle.players, act.gesture
        if not (isinstance(gesture, StandingOrders) and (self.player or players.divide(self.seat))):
            return act if players.of_character(self.seat, act.character) == self.player else None
        field = _units_field(act, gesture)
        own = [o for o in field.options if players.of_unit(self.seat, o.value) == self.player]
        form = (replace(field, options=(*own,)) if each is field else each for each in act.form)
        return replace(act, form=(*form,)) if own else None


def _units_field(act: Offer, gesture: StandingOrders) -> Several:
    return next(f for f in act.form if f.name == gesture.units and isinstance(f, Several))


def _naming_units(act: Offer, value: object) -> object:
    """Standing orders that name no units are for all that the form offers, and for no others."""
    if not isinstance(gesture := act.gesture, StandingOrders):
        return value
    filled, offered = fill(act.form, value), _units_field(act, gesture).options
    units = filled.words(gesture.units) or tuple(each.value for each in offered)
    return {**filled.values, gesture.units: units}


def owner(act: Offer) -> Seat:
    """The side whose own order it is, or else the GM."""
    return Seat.of(act.side) if act.kind.is_for_sides else Seat.GM
