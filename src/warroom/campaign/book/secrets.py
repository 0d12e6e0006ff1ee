"""The war as one faction knows it."""

from msgspec.structs import replace

from warroom.armies.model import Kind
from warroom.campaign.book.state import Army, Faction, Holding, Order, Regiment, State
from warroom.campaign.book.war import War
from warroom.engine.seats import Side


def known(war: War, side: Side | None) -> State:
    """House: a faction knows its own and its allies' armies, what they have sighted, who holds each
    place, and the declared alliances. An ally's orders are its own. The audience knows no army."""
    state, allied = war.frozen(), () if side is None else war.with_allies(side)

    def faction(number: Side) -> Faction:
        own = war.factions[number]
        if number == side:
            return own
        allies = {*war.declared_allies(number)}
        if side is not None and number in war.factions[side].friends:
            allies.add(side)
        return Faction(tuple(sorted(allies)), out=own.out)

    def army(own: Army) -> Army:
        return own if own.faction == side else replace(own, order=Order(), route=(), progress=0)

    def place(holding: Holding, full: int) -> Holding:
        return holding if holding.held_by in allied else Holding(holding.held_by, full)

    armies = tuple(army(each) for each in state.armies if each.faction in allied)
    stores = (each.food for each in war.setting.campaign.places)
    near = {at for each in armies if each.faction == side for at in war.country.within(each.at, 1)}
    names = map(war.country.region.name, sorted(near))
    return replace(
        state,
        factions=tuple(map(faction, war.sides)),
        armies=armies,
        places=tuple(map(place, state.places, stores)),
        people=tuple(each for each in state.people if each.faction == side),
        eaten={name: state.eaten[name] for name in names if name in state.eaten},
        ambushes=(),
        encounters=(),
        sieges=(),
        fallen=(),
        fought=tuple(each for each in state.fought if side in each.saw),
    )


def imagined(known: State, side: Side | None) -> State:
    """Each army that has been sighted, and not missed since, is as it seemed: foot or horse."""
    seen = () if side is None else known.factions[side].sightings
    guessed = [
        Army(
            key,
            "An army",
            each.faction,
            each.at,
            (Regiment(key, "Troops", each.size, kind),),
            food=10,
        )
        for each in seen
        for key, kind in [(each.army, Kind.HORSE if each.mounted else Kind.FOOT)]
        if not each.gone
    ]
    return replace(known, armies=(*known.armies, *guessed))
