"""Morale and Fear. The source's 3.6 has only examples, from which these rules are drawn."""

from msgspec.structs import replace

from warroom.rules.yfb.book.state import Army


def morale(army: Army) -> int:
    """Its Morale as mustered, with any spells and modifiers."""
    total = army.morale
    for modifier in army.modifiers:
        total += modifier.morale
    return total if total > 0 else 0


def flees(army: Army, damage: int) -> int:
    """Source (3.6): the damage above Morale is the Might that flees.

    Ruling: it is the damage that is left after healing.
    """
    return max(0, damage - morale(army))


def frightened(army: Army, fear: int) -> Army:
    """Source (3.6): Fear above Morale puts that much Might to flight.

    If the Fear is more than the Might, all flee and the difference is damage.
    """
    if fear <= morale(army):
        return army
    running = min(fear, army.might)
    dead = min(fear - running, running)
    return replace(
        army, might=army.might - running, fled=army.fled + running - dead, dead=army.dead + dead
    )
