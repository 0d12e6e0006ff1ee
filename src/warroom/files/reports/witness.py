"""A battle as one seat knew it at each moment. The whole report is drawn from this and no more."""

from functools import cache

from warroom.engine import views
from warroom.engine.battle import Battle
from warroom.engine.picture import Picture
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seat, Side


class Witness:
    def __init__(self, battle: Battle, seat: Seat) -> None:
        """It works on a copy, whose secrets stay kept though the battle be over."""
        self.battle, self.seat = Battle.resume(battle.record.entries), seat
        self.battle.record.sealed = True
        self.rules, self.record = self.battle.rules, self.battle.record
        self.sides, self.now = self.record.header.sides, self.record.moment()
        self.in_the_dark = seat is not Seat.GM and self.rules.keeps_secrets
        self.picture = cache(self._picture)
        self._known = cache(lambda moment: self.battle.position(seat, moment).state)
        self.muster = cache(self._muster)
        self.counters = cache(lambda at: {each.id: each for each in self.picture(at).counters})
        self.unit_of = cache(self._unit_of)

    def _picture(self, moment: int) -> Picture:
        return next(views.moments(self.record, self.seat, moment)).picture

    def _muster(self, moment: int) -> tuple[Muster, Muster]:
        """A muster also draws on the scenario, so only `units` may be shown of it in full."""
        return self.rules.muster(self._known(moment))

    def units(self, moment: int, side: Side) -> list[Muster]:
        """Those of a side that the seat knows of."""
        units = self.muster(moment)[side].units
        if self.seat.side == side or not self.in_the_dark:
            return [*units]
        seen = self.counters(moment)
        return [unit for unit in units if unit.ids and all(key in seen for key in unit.ids)]

    def _unit_of(self, moment: int) -> dict[str, Muster]:
        """By the ids of their counters."""
        return {key: u for side in SIDES for u in self.units(moment, side) for key in u.ids}

    def losses(self, moment: int) -> tuple[float, float]:
        """Losses that the seat does not know of count as none."""
        return self.rules.losses(self._known(moment))

    def amount(self, lost: float) -> str:
        name = self.rules.loss_name
        return f"{round(lost, 1):,.10g} {name.removesuffix('s') if lost == 1 else name}"
