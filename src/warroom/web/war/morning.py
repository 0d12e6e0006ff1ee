"""What a faction should know before it lets the day pass."""

from collections.abc import Sequence
from dataclasses import dataclass

from warroom.campaign.book.state import Army
from warroom.campaign.book.war import War
from warroom.campaign.interface.wording import ROUTINE
from warroom.engine.seats import Side
from warroom.play.views import Line

MOST_NEWS = 5
SHORT_OF_FOOD = 3
"""In days."""
_NO_NEWS = ("orders", "split", "merge", "food", "character", "march", "contact", "reason")


def news(log: Sequence[Line], day: int) -> list[Line]:
    """The chief events of yesterday and today, in order. Running on stops the morning after any."""
    clocks = (f"Day {day - 1}", f"Day {day}")
    recent = [
        (number, line)
        for number, line in enumerate(log)
        if line.clock in clocks and line.event.kind not in _NO_NEWS
    ]
    # An assault is told blow by blow. Its end says enough, or else the siege's last line does.
    blows = [number for number, line in recent if line.event.kind == "siege day"]
    dropped = {*(blows if any(line.event.kind == "battle" for _, line in recent) else blows[:-1])}
    recent = [each for each in recent if each[0] not in dropped]
    ranked = sorted(recent, key=lambda each: (_weight(each[1].event.kind), each[0]))
    return [line for _, line in sorted(ranked[-MOST_NEWS:], key=lambda each: each[0])]


def _weight(kind: str) -> int:
    if kind in ROUTINE:
        return 0
    return 1 if kind in ("losses", "battle joined") else 2


def sieges(war: War, sides: Sequence[Side]) -> dict[str, str]:
    """The places where these factions are in a siege, each with the attack that they may make."""
    found = {}
    for army in (each for each in war.armies.values() if each.faction in sides):
        sighted = war.factions[army.faction].sightings
        if army.inside:
            found[war.setting.where(army.at)] = "sortie"
        elif not army.route and any(e.inside and e.at == army.at and not e.gone for e in sighted):
            found.setdefault(war.setting.where(army.at), "assault")
    return found


@dataclass(frozen=True)
class Provisions:
    days: int
    with_stores: bool

    @property
    def short(self) -> bool:
        return self.days < SHORT_OF_FOOD


def provisions(war: War, army: Army) -> Provisions:
    """A garrison's food counts the place's stores, as a siege does."""
    holding = war.holding(army.at)
    garrison = army.inside or (
        army.food < SHORT_OF_FOOD and war.has_walls_for(army.at, army.faction)
    )
    if garrison and holding and holding.food >= 1:
        return Provisions(int(army.food + holding.food), with_stores=True)
    return Provisions(int(army.food), with_stores=False)
