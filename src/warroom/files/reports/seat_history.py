"""A battle as one seat knew it at each moment. The whole report is drawn from this and no more."""

from functools import cache

from warroom.engine.accounts import Account
from warroom.engine.picture import Picture
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seat, Side
from warroom.files import fates
from warroom.files.losses import amount, measure
from warroom.play import views
from warroom.play.battle import Battle


class SeatHistory:
    def __init__(self, battle: Battle, seat: Seat) -> None:
        """Copies the battle and seals the copy, so that its end reveals no secrets."""
        self.battle, self.seat = Battle.resume(battle.record.entries), seat
        self.battle.record.sealed = True
        self.rules, self.record = self.battle.rules, self.battle.record
        self.sides, self.now = self.record.header.sides, self.record.moment()
        self.sees_only_part = seat is not Seat.GM and self.rules.keeps_secrets
        self.picture = cache(self._picture)
        self._known = cache(lambda moment: self.battle.position(seat, moment))
        self.muster = cache(self._muster)
        self.counters = cache(lambda at: {each.id: each for each in self.picture(at).counters})
        self.unit_of = cache(self._unit_of)

    def _picture(self, moment: int) -> Picture:
        return next(views.moments(self.record, self.seat, moment)).picture

    def _muster(self, moment: int) -> list[Muster]:
        """Both armies at a moment. These may hold secrets of the scenario: show `units` instead."""
        return fates.musters(self._known(moment))

    def units(self, moment: int, side: Side) -> list[Muster]:
        """The units of a side that the seat knows of."""
        units = self.muster(moment)[side].units
        if self.seat.side == side or not self.sees_only_part:
            return [*units]
        seen = self.counters(moment)
        return [unit for unit in units if unit.ids and all(key in seen for key in unit.ids)]

    def _unit_of(self, moment: int) -> dict[str, Muster]:
        """The known units, by the ids of their counters."""
        return {key: u for side in SIDES for u in self.units(moment, side) for key in u.ids}

    def account(self, moment: int, side: Side) -> Account | None:
        """A side's account; if it has counters, that of the units that the seat knows of."""
        army, known = self.muster(moment)[side], self.units(moment, side)
        if army.account and len(known) < len(army.units) and self.counters(moment):
            return Account.total(unit.account for unit in known if unit.account)
        return army.account

    def regiments(self, side: Side) -> Muster | None:
        """A side as it now stands, in people, if it was fielded and the seat knows all of it."""
        known = self.seat.side == side or not self.sees_only_part
        armies = fates.in_people(self._known(self.now)) if known else None
        return armies[side] if armies else None

    def counts_losses(self, account: Account | None) -> bool:
        """Whether an account is in the measure of the rules' own losses, and so replaces them."""
        return account is not None and measure(self.rules) == self.rules.loss_name

    def losses(self, moment: int) -> list[float]:
        """Each side's losses, not counting those who fled or any that the seat does not know of."""
        accounts = (self.account(moment, side) for side in SIDES)
        by_the_rules = self.rules.losses(self._known(moment).state)
        return [
            account.dead + account.deserted if account and self.counts_losses(account) else lost
            for account, lost in zip(accounts, by_the_rules, strict=True)
        ]

    def with_side(self, unit: str, side: Side) -> str:
        """Such as "Spears (Valmark)". Some rule sets have put it so already."""
        army = self.sides[side]
        return unit if unit == army or unit.endswith(f" ({army})") else f"{unit} ({army})"

    def amount(self, lost: float) -> str:
        return amount(lost, self.rules.loss_name)
