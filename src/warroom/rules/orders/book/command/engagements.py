"""Units in contact with an enemy fight at the turn's end, with no orders, stupid or not."""

from warroom.rules.orders.book.state import Battle


def combats(battle: Battle) -> tuple[tuple[int, ...], ...]:
    """Units that are linked by contact, directly or through others, fight one combat."""
    found: list[tuple[int, ...]] = []
    seen: set[int] = set()
    for unit in battle.units:
        if unit.contacts and unit.index not in seen:
            members = [unit.index]
            seen.add(unit.index)
            for member in members:
                fresh = [c.foe for c in battle.units[member].contacts if c.foe not in seen]
                members += fresh
                seen.update(fresh)
            found.append(tuple(sorted(members)))
    return tuple(found)
