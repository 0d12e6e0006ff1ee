"""Morale and Fear."""

from msgspec.structs import replace

from warroom.rules.yfb.book.state import Army


def morale(army: Army) -> int:
    """Its Morale as mustered, with any spells and modifiers."""
    total = army.morale
    for modifier in army.modifiers:
        total += modifier.morale
    return max(0, total)


def flees(army: Army, damage: int) -> int:
    """Ruling: as much Might flees as a round's damage, after healing, exceeds Morale."""
    return max(0, damage - morale(army))


def frightened(army: Army, fear: int) -> Army:
    """Ruling: Fear above Morale puts as much Might to flight; any beyond the Might is damage."""
    if fear <= morale(army):
        return army
    running = min(fear, army.might)
    dead = min(fear - running, running)
    return replace(
        army, might=army.might - running, fled=army.fled + running - dead, dead=army.dead + dead
    )
