"""Counting a faction's people, and taking them out of its armies."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from warroom.armies.characters.model import DAYS_TO_HEAL, WOUNDS, Character, Health
from warroom.armies.pieces import apportion
from warroom.campaign.book import facts
from warroom.campaign.book.state import Army, Person, Regiment, WarAccount
from warroom.campaign.book.war import War
from warroom.engine.seats import Side
from warroom.engine.table import Table


def account(war: War, side: Side) -> WarAccount:
    armies = [each for each in war.armies.values() if each.faction == side]
    regiments = [regiment for army in armies for regiment in army.regiments]
    return WarAccount(
        standing=sum(each.troops for each in regiments),
        wounded=absent(regiments, wounded=True),
        fled=absent(regiments, wounded=False),
        **asdict(war.factions[side].tally),
    )


def absent(regiments: Iterable[Regiment], wounded: bool) -> int:
    return sum(
        each.people for one in regiments for each in one.returning if each.wounded is wounded
    )


def everybody(army: Army) -> int:
    """Those in its ranks, and those who are on their way back."""
    return army.troops + sum(each.people for one in army.regiments for each in one.returning)


def lose(war: War, army: Army, people: int, how: str) -> Army:
    """They come from its regiments in proportion. `how` is their word in the tally."""
    regiments = war.armies[army.id].regiments
    shares = apportion(people, [each.troops for each in regiments])
    war.count(army.faction, **{how: sum(shares)})
    pairs = zip(regiments, shares, strict=True)
    return war.change(
        army, regiments=tuple(replace(one, troops=one.troops - n) for one, n in pairs)
    )


def take_back_stragglers(war: War, army: Army) -> Army:
    def filled(regiment: Regiment) -> Regiment:
        back = sum(each.people for each in regiment.returning if each.day <= war.day)
        later = tuple(each for each in regiment.returning if each.day > war.day)
        return replace(regiment, troops=regiment.troops + back, returning=later)

    if not any(each.returning for each in army.regiments):
        return army
    return war.change(army, regiments=tuple(map(filled, army.regiments)))


def strike_off_the_empty(war: War, army: Army, table: Table) -> bool:
    """House: an army with nobody in its ranks is gone. Its stragglers desert, its wounded die, and
    its characters go to the faction's nearest army. It says whether the army is gone."""
    army = war.armies[army.id]
    if army.troops:
        if not all(each.troops or each.returning for each in army.regiments):
            war.change(army, regiments=(*(r for r in army.regiments if r.troops or r.returning),))
        return False
    war.count(
        army.faction,
        deserted=absent(army.regiments, wounded=False),
        dead=absent(army.regiments, wounded=True),
    )
    war.tell(table, facts.Destroyed, war.with_allies(army.faction), army)
    del war.armies[army.id]
    if war.state.awaited:
        lost = ((army.faction, name) for name in (army.name, army.general) if name)
        war.set(fallen=(*war.state.fallen, *lost))
    others = (each for each in war.armies.values() if each.faction == army.faction)
    refuge = min(
        others, key=lambda each: war.country.lattice.distance(each.at, army.at), default=None
    )
    for person in characters_with(war, army):
        change_person(war, person, army=refuge.id if refuge else "")
    return True


def give_up(war: War, army: Army, table: Table) -> None:
    """Everybody in it is captured."""
    army = war.armies[army.id]
    taken = army.troops + absent(army.regiments, wounded=True)
    war.count(army.faction, captured=taken, deserted=absent(army.regiments, wounded=False))
    for person in characters_with(war, army):
        set_sheet(war, person, sheet(person).model_copy(update={"health": Health.CAPTURED}), table)
    strike_off_the_empty(war, war.change(army, regiments=()), table)


def characters_with(war: War, army: Army) -> list[Person]:
    return [each for each in war.state.people if each.army == army.id]


def sheet(person: Person) -> Character:
    return Character.model_validate({"name": person.name, **person.sheet})


def sheet_keys(character: Character) -> dict[str, object]:
    keys = character.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
    return keys if isinstance(keys, dict) else {}


def change_person(war: War, person: Person, **changes: object) -> None:
    people = war.state.people
    war.set(people=tuple(replace(p, **changes) if p.name == person.name else p for p in people))


def set_sheet(war: War, person: Person, new: Character, table: Table) -> None:
    """A captive, or one who is dead, is with no army."""
    changes: dict[str, object] = {"sheet": sheet_keys(new)}
    if new.health is not sheet(person).health:
        changes["since"] = war.day
        to = war.with_allies(person.faction)
        war.tell(table, facts.CharacterChanged, to, person.faction, person.name, new.health.value)
    change_person(war, person, **changes, **({} if new.health in WOUNDS else {"army": ""}))


def heal(war: War, table: Table) -> None:
    """House: a wound heals a step in seven days."""
    for person in war.state.people:
        if "health" in person.sheet and war.day - person.since == DAYS_TO_HEAL:
            was = sheet(person)
            healed = was.model_copy(update={"health": was.health.healed(DAYS_TO_HEAL)})
            set_sheet(war, person, healed, table)
