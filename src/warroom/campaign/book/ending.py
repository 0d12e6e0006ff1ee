"""How a faction goes out, and how the war ends."""

from itertools import combinations

from warroom.campaign.book import facts
from warroom.campaign.book.war import War
from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.text.wording import listed


def worth(war: War, side: Side) -> int:
    return sum(place.worth for place, _, holding in war.each_place() if holding.held_by == side)


def strike_off_the_beaten(war: War, table: Table) -> None:
    """House: a faction with no army and no place is out, unless an army is known to be coming."""
    left = {each.faction for each in war.armies.values()} | {each.held_by for each in war.places}
    left |= {side for event, side in war.setting.expected if event in war.state.awaited}
    for side in war.sides:
        if war.factions[side].out == (side in left):
            war.change_faction(side, out=side not in left)
            if side not in left:
                war.tell(table, facts.FactionOut, war.sides, side)


def outcome(war: War, last_day: bool) -> Outcome | None:
    """House: the war ends when those left are allies. On the last day, the faction wins that holds
    the most worth together with its allies, and they share its victory."""
    left = [side for side in war.sides if not war.factions[side].out]
    if not left:
        return Outcome(None, Reason.DESTROYED, "The war is a draw: nobody is left.")
    if all(war.friendly(*pair) for pair in combinations(left, 2)):
        return _victory(war, left, Reason.DESTROYED, "no enemy is left")
    if not last_day:
        return None
    blocs = {tuple(each for each in left if war.friendly(side, each)) for side in left}
    held = {bloc: sum(worth(war, each) for each in bloc) for bloc in sorted(blocs)}
    best = [bloc for bloc in held if held[bloc] == max(held.values())]
    if len(best) > 1:
        return Outcome(
            None, Reason.OUT_OF_TIME, "The war is a draw: the places held are of equal worth."
        )
    whole = sum(each.worth for each in war.setting.campaign.places)
    why = f"on the last day the places held are worth {held[best[0]]} of {whole}"
    return _victory(war, [*best[0]], Reason.OUT_OF_TIME, why)


def _victory(war: War, allies: list[Side], reason: Reason, why: str) -> Outcome:
    allies.sort(key=lambda side: -worth(war, side))
    names = listed(war.setting.names[each] for each in allies)
    return Outcome(allies[0], reason, f"Victory for {names}: {why}.")
