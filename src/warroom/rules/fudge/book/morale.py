"""Morale, and the critical results that bear on it."""

from msgspec.structs import replace

from warroom.engine.facts import RuleFact
from warroom.engine.ladder import FAIR, FOUR_DF, LEGENDARY, TERRIBLE
from warroom.engine.table import Table
from warroom.rules.fudge.book.state import Army, Unit
from warroom.rules.fudge.scenario.model import Options

BROKEN = TERRIBLE - 1


class ArmyChanged(RuleFact):
    before: Army
    after: Army

    @property
    def gone(self) -> list[Unit]:
        pairs = zip(self.before.units, self.after.units, strict=True)
        return [new for old, new in pairs if old.stands and not new.stands]

    @property
    def kind(self) -> str:
        return "break" if not self.after.standing else "flight" if self.gone else "morale"


def on_the_ladder(level: int) -> int:
    """Ruling: an army begins with a Morale from Terrible to Legendary."""
    return max(TERRIBLE, min(level, LEGENDARY))


def morale_lost(result: int) -> int:
    """Source (A round): Fair costs the enemy a Morale level, and every three above it another."""
    return 0 if result < FAIR else 1 + result // 3


def can_break(ability: int) -> bool:
    """Whether the best roll on this Fighting Ability costs the enemy any Morale."""
    return morale_lost(ability + FOUR_DF.highest) > 0


def triumph(roll: int, options: Options) -> bool:
    """Source (Criticals): a roll of +4 raises the roller's Morale by a level."""
    return roll == 4 and options.criticals


def setback(roll: int, options: Options) -> bool:
    """Source (Criticals): a roll of -4 lowers the roller's Fighting Ability by a level."""
    return roll == -4 and options.criticals


def morale_after(morale: int, lost: int, heartened: bool) -> int:
    """Ruling: a +4 is netted with the round's loss, and lifts Morale no higher than Legendary."""
    return min(morale - lost + heartened, LEGENDARY)


def shaken(army: Army, lost: int, heartened: bool) -> Army:
    """Source (Contingents): every unit loses every level, and one below Terrible flees."""
    if not lost and not heartened:
        return army
    return army.with_standing(
        lambda unit: replace(unit, morale=morale_after(unit.morale, lost, heartened))
    )


def report(before: Army, after: Army, table: Table) -> None:
    """Tells how an army stands now."""
    if after.units != before.units:
        table.tell(ArmyChanged(before, after))
