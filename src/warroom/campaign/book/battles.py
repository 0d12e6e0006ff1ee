"""A battle of the war as a scenario of armies, and its result as the war takes it back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from warroom.armies.characters.model import Character, CharacterOptions
from warroom.armies.characters.party import carried_on, members
from warroom.armies.fields import Ground
from warroom.armies.model import MOST_REGIMENTS, Condition
from warroom.armies.survivors import regiments
from warroom.campaign.book import marching, people
from warroom.campaign.book.state import Army, Contingent, Encounter, Regiment
from warroom.campaign.book.war import War
from warroom.engine.board import Point
from warroom.engine.decisions import Decision
from warroom.engine.seats import SIDES, Side
from warroom.mechanics.names import distinct_names
from warroom.play.position import Position

GROUNDS = {"t": Ground.WOODS, "T": Ground.WOODS, "^": Ground.HILLS, "M": Ground.HILLS}
GROUNDS |= {"%": Ground.MARSH}
MOST_NEIGHBOURS = 4


class Engaged(NamedTuple):
    """The part of a regiment that is in a battle."""

    army: Army
    regiment: Regiment
    troops: int
    name: str
    """Used once on its side."""


class Losses(Struct, frozen=True):
    dead: int = 0
    fled: int = 0
    captured: int = 0
    left: int = 0


class Result(Struct, frozen=True):
    winner: Side | None
    """The side of the battle, and not the faction."""
    losses: dict[str, Losses]
    """By the regiment's id."""
    characters: dict[str, Character] = {}
    """By name, as they are afterwards."""
    rules: str = ""
    """Empty for a battle that was fought elsewhere."""
    battle: int = 0
    seed: int = 0


@dataclass
class GiveResult(Decision[Result]):
    """The GM's question. Its answer is the only way in which a battle changes the war."""

    war: War
    encounter: Encounter

    side = None
    secret = True

    @property
    def key(self) -> str:
        return f"battle/{self.encounter.id}"

    @property
    def concerns(self) -> tuple[Side, ...]:
        armies = (self.war.armies[each.army] for side in self.encounter.sides for each in side)
        return tuple(dict.fromkeys(each.faction for each in armies))

    def engaged(self, side: Side) -> list[Engaged]:
        return engaged(self.war, self.encounter.sides[side])

    def characters(self) -> list[Character]:
        here = (each for side in self.encounter.sides for each in side if not each.late)
        armies = (self.war.armies[each.army] for each in here)
        return [people.sheet(p) for army in armies for p in people.characters_with(self.war, army)]

    def scenario(self) -> dict[str, Any]:
        return field_battle(self.war, self.encounter)

    def result_of(self, position: Position, battle: int = 0, seed: int = 0) -> Result:
        """From the end of a battle that began from `scenario`, under any rules.

        Troops that the GM added to it do not come into the war, nor do turncoats change factions.
        """
        assert position.outcome
        rules, state, outcome, losses = position.rules, position.state, position.outcome, {}
        for side in SIDES:
            went = {each.regiment.id: each.troops for each in self.engaged(side)}
            for regiment, account, _, guessed in regiments(rules, state, outcome, side):
                if not guessed and (key := regiment.id or "") in went:
                    ends = (
                        account.dead,
                        account.fled,
                        account.captured,
                        account.left + account.deserted,
                    )
                    losses[key] = Losses(*_within(went[key], ends))
        after = {each.name: carried_on(each) for each in members(rules, position.scene)}
        sheets = {each.name: after.get(each.name, each) for each in self.characters()}
        return Result(outcome.winner, losses, sheets, rules.scenario.rules, battle, seed)


def _within(most: int, numbers: Iterable[float]) -> Iterator[int]:
    for each in numbers:
        yield (taken := min(int(each), most))
        most -= taken


def engaged(war: War, contingents: Iterable[Contingent]) -> list[Engaged]:
    """House: half of an army from the next hex comes in time."""
    parts = [
        (army, regiment, troops)
        for each in contingents
        for army in [war.armies[each.army]]
        for regiment in army.regiments
        if (troops := regiment.troops * (war.options.late_allies if each.late else 100) // 100)
    ][:MOST_REGIMENTS]
    names = distinct_names([regiment.name for _, regiment, _ in parts])
    return [Engaged(*part, name) for part, name in zip(parts, names, strict=True)]


def ground(war: War, at: Point, attackers: Iterable[Army] = ()) -> Ground:
    """House: the field is a village, a river that the attacker must ford, or the hex's terrain.
    Open country takes after its neighbours, if four of them are alike."""
    country = war.country
    if war.holding(at):
        return Ground.VILLAGE
    if at in country.rivers and any(
        (each.came_from, at) not in country.roads for each in attackers
    ):
        return Ground.RIVER
    near = [GROUNDS.get(country.mark(each), Ground.OPEN) for each in country.around(at)]
    alike = (each for each in near if near.count(each) >= MOST_NEIGHBOURS)
    return GROUNDS.get(country.mark(at)) or next(alike, Ground.OPEN)


def field_battle(war: War, encounter: Encounter) -> dict[str, Any]:
    """A scenario of armies, as plain data. House: surprise worsens an army's condition a step."""
    names = [war.setting.names[each] for each in encounter.factions]
    attackers = (war.armies[each.army] for each in encounter.sides[1] if not each.late)
    field = {"ground": ground(war, encounter.at, attackers).value}
    sides = [
        {"name": names[side], "army": army_keys(war, each, encounter.surprised == side)}
        for side, each in enumerate(encounter.sides)
    ]
    campaign = war.setting.campaign
    for keys, faction in zip(sides, encounter.factions, strict=True):
        livery = campaign.faction_liveries[faction]
        keys |= {"colour": livery.colour.value, "emblem": livery.emblem.value}
    return {
        "rules": campaign.rules,
        "name": f"The battle of {war.setting.where(encounter.at)}"[:200],
        "notes": f"Day {war.day} of {campaign.name}.",
        "field": field | ({"held_by": names[0]} if encounter.held else {}),
        "sides": sides,
        "options": war.options.model_dump(mode="json", include={*CharacterOptions.model_fields}),
        **campaign.house_rules_of_battles,
    }


def army_keys(
    war: War, contingents: tuple[Contingent, ...], surprised: bool = False
) -> dict[str, Any]:
    """One side's armies as one, under the general of the largest that is there from the start."""
    parts, conditions = engaged(war, contingents), [*Condition]
    here = [war.armies[each.army] for each in contingents if not each.late]
    leader = max(here, key=lambda each: each.soldiers)
    characters: dict[str, list[dict[str, Any]]] = {}
    for army in here:
        own = [each.regiment.id for each in parts if each.army is army] or [parts[0].regiment.id]
        for person in people.characters_with(war, army):
            key = person.regiment if person.regiment in own else own[0]
            characters.setdefault(key, []).append({"name": person.name, **person.sheet})

    def keys(army: Army, regiment: Regiment, troops: int, name: str) -> dict[str, Any]:
        worst = max(map(conditions.index, (regiment.condition, marching.weariness(army))))
        return regiment.others | {
            "id": regiment.id,
            "name": name,
            "troops": troops,
            "kind": regiment.kind.value,
            "quality": regiment.quality.value,
            "worth": regiment.worth,
            "pace": regiment.pace.value,
            "flies": regiment.flies,
            "condition": conditions[min(worst + surprised, len(conditions) - 1)].value,
            "characters": characters.get(regiment.id, []),
        }

    general = {"name": leader.general or None, "skill": leader.skill.value}
    return {"general": general, "under": leader.under, "regiments": [keys(*each) for each in parts]}
