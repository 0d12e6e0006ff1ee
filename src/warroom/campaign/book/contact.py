"""Hostile armies in one hex: fighting, slipping away, and going within walls."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from random import Random

from warroom.campaign.book import alliances, facts, marching, news
from warroom.campaign.book.state import Army, Contingent, Encounter, Sighting
from warroom.campaign.book.war import Setting, War
from warroom.engine.board import Point
from warroom.engine.decisions import Decision
from warroom.engine.ladder import FOUR_DF
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table


class Stance(StrEnum):
    FIGHT = "fight"
    SLIP_AWAY = "slip away"
    WALLS = "walls"


@dataclass
class ChooseStance(Decision[Stance]):
    side: Side
    setting: Setting
    at: Point
    ours: tuple[Army, ...]
    """Those of the faction and its friends that would fight here."""
    theirs: tuple[Sighting, ...]
    has_walls: bool

    secret = True

    @property
    def key(self) -> str:
        return f"{self.side}/contact {self.setting.campaign.map.name(self.at)}"

    def legal(self) -> list[Stance]:
        return [each for each in Stance if self.has_walls or each is not Stance.WALLS]


def _foes(war: War, side: Side, armies: list[Army]) -> list[Army]:
    return [each for each in armies if not each.inside and not war.friendly(side, each.faction)]


def contacts(war: War) -> dict[Point, list[Side]]:
    """Each hex where enemies stand outside any walls, with their factions as they came."""
    found = {}
    for at, armies in war.by_hex().items():
        outside = sorted(
            (each for each in armies if not each.inside), key=lambda each: each.arrived
        )
        if sides := [each.faction for each in outside if _foes(war, each.faction, outside)]:
            found[at] = [*dict.fromkeys(sides)]
    return found


def meet(war: War, table: Table) -> None:
    """After the march: those in contact learn who their enemies are."""
    for at, sides in contacts(war).items():
        for one, other in combinations(sides, 2):
            if not war.friendly(one, other):
                alliances.unmask(war, one, other, table)
        war.tell(table, facts.Met, war.with_allies(*sides), at, tuple(sides))


def _surprised(war: War, side: Side, at: Point) -> bool:
    return any(each.id in war.state.ambushes for each in _foes(war, side, war.present(at)))


def choose_stances(war: War, table: Table) -> None:
    """House: each faction chooses, sealed, to fight, slip away or go within friendly walls. One
    that is surprised must fight."""
    found = contacts(war)
    asked = [
        _choice(war, side, at)
        for at, sides in found.items()
        for side in sides
        if not _surprised(war, side, at)
    ]
    answers = zip(asked, table.sealed_all(asked), strict=True)
    stances = {(each.at, each.side): stance for each, stance in answers}
    for at, sides in found.items():
        chosen = {side: stances.get((at, side), Stance.FIGHT) for side in sides}
        for side in (each for each in sides if chosen[each] is Stance.WALLS):
            go_inside(war, side, at, table)
        for side in (each for each in reversed(sides) if chosen[each] is Stance.SLIP_AWAY):
            foes = _foes(war, side, war.present(at))
            _slip_away(
                war, side, at, [e for e in foes if chosen.get(e.faction) is Stance.FIGHT], table
            )
    _join_battles(war, table)


def _choice(war: War, side: Side, at: Point) -> ChooseStance:
    ours = tuple(each for each in war.present(at) if each.faction in war.with_allies(side))
    seen = (each for each in war.factions[side].sightings if each.at == at and not each.gone)
    outside = (each for each in ours if each.faction == side and not each.inside)
    has_walls = all(may_go_inside(war, each) for each in outside)
    return ChooseStance(side, war.setting, at, ours, tuple(seen), has_walls)


def may_go_inside(war: War, army: Army) -> bool:
    """House: besiegers stand between the walls and an army that comes today."""
    foes = _foes(war, army.faction, war.present(army.at))
    shut_out = any(each.arrived <= war.day - 1 < army.arrived for each in foes)
    return war.has_walls_for(army.at, army.faction) and not shut_out


def go_inside(war: War, side: Side, at: Point, table: Table) -> None:
    there = war.present(at)
    for army in (each for each in there if each.faction == side and may_go_inside(war, each)):
        war.halt(army, inside=True)
    war.tell(table, facts.WentInside, war.with_allies(*(each.faction for each in there)), side, at)


def _slip_away(war: War, side: Side, at: Point, foes: list[Army], table: Table) -> None:
    """Source (fudge, Withdrawal): the general must beat the enemy's at Tactics, and a tie fails.

    House: the faster army has +1, and gets a hex away.
    """
    there = war.present(at)
    ours, results = [each for each in there if each.faction == side and not each.inside], None
    if foes:
        own, rival = max(_open_hex(war, e) for e in ours), min(_open_hex(war, e) for e in foes)
        results = (
            _tactics(ours, side, table) + (own < rival),
            _tactics(foes, side, table) + (rival < own),
        )
    away = results is None or results[0] > results[1]
    to = war.with_allies(*(each.faction for each in there))
    war.tell(table, facts.TriedToSlipAway, to, side, at, results, away)
    for army in ours * away:
        marching.fall_back(war, army, table, days=0)


def _open_hex(war: War, army: Army) -> float:
    """The days that the army takes over this hex: the fewer, the faster it is."""
    return war.country.days(army.at, army.at, marching.gait(army)._replace(forced=False))


def _tactics(armies: list[Army], leaving: Side, table: Table) -> int:
    army = max(armies, key=lambda each: each.skill.level)
    what = "to slip away" if army.faction == leaving else "to stop the enemy slipping away"
    prompt = f"{army.name}: roll Tactics ({army.skill}) {what}"
    return army.skill.level + table.roll(
        f"{army.id}/tactics/{leaving}", FOUR_DF, army.faction, prompt
    )


def join_battles_afresh(war: War, table: Table) -> None:
    """After the GM has changed the armies of a day that waits for its battles."""
    before = {each.id: each for each in war.state.encounters}
    _join_battles(war, QuickTable(Random(0)))
    for each in war.state.encounters:
        if each.id not in before:
            war.tell(table, facts.BattleJoined, war.with_allies(*each.factions), each)


def _join_battles(war: War, table: Table) -> None:
    """House: a battle has two sides. Allies in the hex join it, from within the walls too, and
    those in the next hex come late. Any other faction waits for the winner."""
    found, standing = contacts(war), war.by_hex()
    committed, encounters = {each.id for at in found for each in standing[at]}, []
    for at, sides in found.items():
        leaders = sides[0], next(each for each in sides if not war.friendly(sides[0], each))

        def contingents(side: Side, foe: Side, at: Point = at) -> tuple[Contingent, ...]:
            def helps(army: Army) -> bool:
                return war.friendly(side, army.faction) and not war.friendly(foe, army.faction)

            near = (each for to in war.country.around(at) for each in standing.get(to, ()))
            late = [e for e in near if helps(e) and e.id not in committed and _comes_late(war, e)]
            committed.update(each.id for each in late)
            here = (Contingent(each.id) for each in standing[at] if helps(each))
            return (*here, *(Contingent(each.id, late=True) for each in late))

        both = contingents(*leaders), contingents(*leaders[::-1])
        held = any(
            war.armies[each.army].arrived <= war.day - 1 for each in both[0] if not each.late
        )
        surprised = next((n for n, side in enumerate(leaders) if _surprised(war, side, at)), None)
        key = f"{war.day}-{war.country.region.name(at)}"
        encounters.append(Encounter(key, at, leaders, both, held, surprised))
        war.tell(table, facts.BattleJoined, war.with_allies(*sides), encounters[-1])
    war.set(encounters=tuple(encounters))


def _comes_late(war: War, army: Army) -> bool:
    """House: not a garrison, a besieger or an ambush, which keep to their posts."""
    posted = war.holding(army.at) and not army.marched
    comes = army.troops * war.options.late_allies >= 100 * len(army.regiments)
    return comes and not (posted or army.inside or news.is_hidden(war, army))
