"""A unit that the GM takes out of its army, or over to the enemy."""

from msgspec.structs import replace

from warroom.rules.yfb.book import accounts, muster
from warroom.rules.yfb.book.state import Army, Arrival
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.model import Arm
from warroom.rules.yfb.scenario.points import POINT, halves


def departed(army: Army, side: spec.Side, place: int) -> tuple[Army, Arrival]:
    """The army without the unit at that place in its muster, and the unit as it would join another.

    House: it takes its share of the Might, its fled, its Magic, its Fear and its characters.
    """
    entries = accounts.entries(army, side)
    name, share, unit = entries[place].name, entries[place].share, entries[place].given
    others = [each for at, each in enumerate(entries) if at != place and each.share.survivors]
    settled = [each.share for each in entries]
    settled[place] = replace(
        share, left=share.left + share.survivors, lost=share.lost._replace(fled=0)
    )
    might = max(0, army.might - share.standing)

    def arm_left(arm: Arm, now: int) -> int:
        kept = sum(each.share.standing for each in others if each.given.arm is arm)
        return now * kept // (kept + share.standing or 1) if unit.arm is arm else now

    missile = min(might, arm_left(Arm.MISSILE, army.missile))
    aerial = min(might - missile, arm_left(Arm.AERIAL, army.aerial))
    pool = min(army.full_magic, int(POINT * muster.unit_magic(unit)))
    magic = pool and pool * army.magic // army.full_magic
    fear = max((halves(each.given.fear) for each in others), default=0)
    characters = army.among(unit.characters)
    after = replace(
        army,
        might=might,
        away=army.total - share.standing - might,
        fled=army.fled - share.lost.fled,
        arms=(max(1, might), missile, aerial),
        magic=army.magic - magic,
        full_magic=army.full_magic - pool,
        fear=fear if halves(unit.fear) == army.fear else army.fear,
        characters=tuple(each for each in army.characters if each not in characters),
        settled=tuple(settled),
    )
    gone = Arrival(name, share.survivors, unit.arm, magic, came_from=place)
    return after, replace(gone, fear=halves(unit.fear), characters=characters, tags=unit.tags)
