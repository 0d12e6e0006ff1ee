"""A battle as one seat knew it at each moment. The whole report is drawn from this and no more."""

from functools import cache

from warroom.engine import views
from warroom.engine.battle import Battle
from warroom.engine.picture import Picture
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Seat, Side


class Witness:
    def __init__(self, battle: Battle, seat: Seat) -> None:
        """It works on a copy, whose secrets stay kept though the battle be over."""
        self.battle, self.seat = Battle.resume(battle.record.entries), seat
        self.battle.record.sealed = True
        self.rules, self.record = self.battle.rules, self.battle.record
        self.sides, self.now = self.record.header.sides, self.record.moment()
        self.picture = cache(self._picture)
        self._known = cache(lambda moment: self.battle.position(seat, moment).state)
        self.muster = cache(self._muster)

    def _picture(self, moment: int) -> Picture:
        return next(views.moments(self.record, self.seat, moment)).picture

    def _muster(self, moment: int) -> tuple[Muster, Muster]:
        """A muster also draws on the scenario, so only `units` may be shown of it in full."""
        return self.rules.muster(self._known(moment))

    def units(self, moment: int, side: Side) -> list[Muster]:
        """Those of a side that the seat knows of."""
        units = self.muster(moment)[side].units
        if self.seat in (Seat.GM, Seat.of(side)) or not self.rules.keeps_secrets:
            return [*units]
        seen = {each.id for each in self.picture(moment).counters}
        return [unit for unit in units if unit.ids and seen.issuperset(unit.ids)]

    def losses(self, moment: int) -> tuple[float, float]:
        """Losses that the seat does not know of count as none."""
        return self.rules.losses(self._known(moment))

    def amount(self, lost: float) -> str:
        name = self.rules.loss_name
        return f"{round(lost, 1):,.10g} {name.removesuffix('s') if lost == 1 else name}"
