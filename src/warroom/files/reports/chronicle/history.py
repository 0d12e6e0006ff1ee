"""A war as one seat knew it. Its chronicle shows nothing that does not come from here."""

from warroom.campaign.book.war import War
from warroom.campaign.ruleset import WarRules
from warroom.engine.picture import Picture
from warroom.engine.seats import Seat
from warroom.files.reports.blocks import Passage
from warroom.files.reports.happenings import Happening, happenings
from warroom.play import views
from warroom.play.battle import Battle


class WarHistory:
    def __init__(self, war: Battle, seat: Seat) -> None:
        """Copies the war and seals the copy, so that its end reveals no secrets."""
        self.battle, self.seat = Battle.resume(war.record.entries, war.rules), seat
        self.battle.record.sealed = True
        assert isinstance(war.rules, WarRules)
        self.rules, self.setting = war.rules, war.rules.setting
        self.now = self.battle.record.moment()
        self.happenings = happenings(self.battle.record, seat)
        self.known: War = self.rules.war(self.battle.position(seat, self.now).state)

    def picture(self, moment: int) -> Picture:
        return next(views.moments(self.battle.record, self.seat, moment)).picture

    def passage(self, happening: Happening, *, strong: bool = False) -> Passage:
        """Only the GM is told what some faction did not learn of."""
        seen_by = happening.event.seen_by
        secret = self.seat is Seat.GM and not all(map(seen_by.admits, self.battle.sides))
        return Passage(happening.event.text, strong, secret)
