"""A siege is that of a rule set, played a day for each day of the war."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from warroom.armies.hooks import FieldsArmies
from warroom.armies.survivors import regiments
from warroom.campaign.book import aftermath, alliances, battles, facts, marching, news, people
from warroom.campaign.book.battles import Losses
from warroom.campaign.book.relay import RelayTable
from warroom.campaign.book.state import Army, Contingent, Fought, Order, Siege
from warroom.campaign.book.war import War
from warroom.campaign.scenario.model import Campaign
from warroom.engine.board import Point
from warroom.engine.errors import Problem
from warroom.engine.events import Reason
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.play.registry import read_scenario, rule_set, rule_set_ids, rules_for
from warroom.text.wording import listed, quoted

GARRISON, BESIEGERS = SIDES
BESIEGERS_STORES = 365
"""In days. The war feeds the besiegers, so the siege's own rules must not starve them too."""


@lru_cache(maxsize=256)
def _rules(scenario: str) -> AnyRules:
    return rules_for(read_scenario(msgspec.json.decode(scenario)))


def _has_sieges(rules: str) -> bool:
    return rules in rule_set_ids() and getattr(rule_set(rules), "sieges_last_days", False)


def problems(campaign: Campaign) -> Iterator[Problem]:
    if not _has_sieges(stated := campaign.options.siege_rules):
        others = listed(filter(_has_sieges, rule_set_ids()), "or")
        fault = f"{quoted(stated)} plays no siege day by day. Use {others}."
        yield Problem(fault, ("options", "siege_rules"))


def opened(siege: Siege) -> tuple[AnyRules, Any]:
    """Its rules, and their state."""
    rules, data = _rules(siege.scenario), msgspec.json.decode(siege.state)
    if siege.revision < rules.revision:
        data = rules.migrate(data, siege.revision)
    return rules, msgspec.convert(data, rules.state_type)


def _camps(war: War, there: list[Army]) -> tuple[list[Army], list[Army]]:
    """Those inside, and those of their enemies who stay outside with the first to come."""
    inside = [each for each in there if each.inside]
    foes = [
        e
        for e in there
        if inside and not e.inside and not war.friendly(inside[0].faction, e.faction)
    ]
    foes.sort(key=lambda each: each.arrived)
    return inside, [each for each in foes if war.friendly(foes[0].faction, each.faction)]


def play_a_day(war: War, table: Table) -> None:
    """House: enemies who stand at walls besiege them, but not on the day of a battle there. With
    none left, the garrison comes out."""
    running = {each.at: each for each in war.state.sieges}
    fought_over = {each.at for each in war.state.fought if each.day == war.day}
    war.set(sieges=())
    for at, there in war.by_hex().items():
        inside, outside = _camps(war, there)
        if not outside:
            for army in inside:
                war.change(army, inside=False)
            if inside:
                war.tell(table, facts.SiegeLifted, war.with_allies(inside[0].faction), at)
        elif at not in fought_over and not all(each.route for each in outside):
            armies = tuple(each.id for each in inside), tuple(each.id for each in outside)
            if (siege := running.get(at)) is None or siege.armies != armies:
                siege = _begin(war, at, armies, announce=siege is None, table=table)
            _day(war, siege, table)


def _begin(
    war: War,
    at: Point,
    armies: tuple[tuple[str, ...], tuple[str, ...]],
    announce: bool,
    table: Table,
) -> Siege:
    """House: the garrison has the place's stores and its own. When the armies on either side
    change, the siege begins again with the stores that are left."""
    place, holding, campaign = war.setting.place(at), war.holding(at), war.setting.campaign
    assert place and holding
    garrison, besieger = (war.armies[each[0]] for each in armies)
    factions = garrison.faction, besieger.faction
    stores = min(int(holding.food + garrison.food), BESIEGERS_STORES), BESIEGERS_STORES
    sides = [
        {"name": war.setting.names[side], "army": keys | {"stores": days}}
        for side, ids, days in zip(factions, armies, stores, strict=True)
        for keys in [battles.army_keys(war, tuple(map(Contingent, ids)))]
    ]
    stated = {
        "rules": campaign.rules if _has_sieges(campaign.rules) else war.options.siege_rules,
        "field": {"held_by": sides[GARRISON]["name"], "walls": place.walls},
        "sides": sides,
        **campaign.house_rules_of_battles,
    }
    rules = _rules(scenario := msgspec.json.encode(stated).decode())
    if announce:
        alliances.unmask(war, *factions, table)
        war.tell(table, facts.SiegeBegan, war.with_allies(*factions), at, factions)
    return Siege(at, factions, armies, scenario, _json(rules.start()), rules.revision)


def _json(state: object) -> str:
    return msgspec.json.encode(state, order="deterministic").decode()


def _day(war: War, siege: Siege, table: Table) -> None:
    """House: a fallen garrison is captured, and beaten besiegers fall back."""
    (rules, state), where = opened(siege), war.setting.where(siege.at)
    assert isinstance(rules, FieldsArmies)
    lost, fled = rules.losses(state), dict[str, Losses]()
    for beat in count():
        if rules.outcome(state) or (beat and rules.is_between_days(state)):
            break
        prefix = f"siege {war.country.region.name(siege.at)}/{beat}/"
        relay = RelayTable(table, prefix, where, siege.factions, war.setting.names)
        state = rules.beat(state, relay)
    siege = replace(siege, state=_json(state), revision=rules.revision)
    outcome = rules.outcome(state)
    if outcome or rules.losses(state) != lost:
        siege, fled = _count_losses(war, siege)
    left = [[e for key in ids if (e := war.armies[key]).troops] for ids in siege.armies]
    if all(left) and outcome is None:
        war.set(sieges=(*war.state.sieges, siege))
    elif not all(left):
        winner = GARRISON if left[GARRISON] else BESIEGERS if left[BESIEGERS] else None
        _end(war, siege, winner, {}, table)
    elif outcome and outcome.winner is not None and outcome.reason is not Reason.OUT_OF_TIME:
        _end(war, siege, outcome.winner, fled, table)
    for key in (each for ids in siege.armies for each in ids if each in war.armies):
        people.strike_off_the_empty(war, war.armies[key], table)


def _count_losses(war: War, siege: Siege) -> tuple[Siege, dict[str, Losses]]:
    """Takes the day's dead and deserters from the armies. It also gives those who have fled."""
    (rules, state), counted, fled = opened(siege), {**siege.counted}, {}
    accounts = {
        e.regiment.id: e.account for side in SIDES for e in regiments(rules, state, None, side)
    }
    for army in (war.armies[key] for ids in siege.armies for key in ids):
        after = []
        for regiment in army.regiments:
            if account := accounts.get(regiment.id):
                was = counted.get(regiment.id, (0, 0))
                dead = min(max(int(account.dead) - was[0], 0), regiment.troops)
                gone = min(max(int(account.deserted) - was[1], 0), regiment.troops - dead)
                counted[regiment.id] = was[0] + dead, was[1] + gone
                war.count(army.faction, dead=dead, deserted=gone)
                regiment = replace(regiment, troops=regiment.troops - dead - gone)
                fled[regiment.id] = Losses(fled=min(int(account.fled), regiment.troops))
            after.append(regiment)
        war.change(army, regiments=tuple(after))
    return replace(siege, counted=counted), fled


def _end(
    war: War, siege: Siege, winner: Side | None, fled: dict[str, Losses], table: Table
) -> None:
    inside, outside = ([war.armies[key] for key in ids] for ids in siege.armies)
    saw, rules = war.with_allies(*siege.factions), _rules(siege.scenario).scenario.rules
    faction = None if winner is None else siege.factions[winner]
    aftermath.record(
        war, Fought(war.day, siege.at, rules, siege.factions, faction, saw, True), table
    )
    if winner == BESIEGERS:
        _open_the_gates(war, inside, outside, table)
    elif winner == GARRISON:
        aftermath.suffer(war, outside, fled, 0, table)
        for army in (war.armies[each.id] for each in outside):
            if army.troops:
                marching.fall_back(war, war.change(army, shaken=True), table)
        for army in inside:
            war.change(army, inside=False)


def _open_the_gates(war: War, inside: list[Army], outside: list[Army], table: Table) -> None:
    for army in inside:
        people.give_up(war, army, table)
        news.forget(war, war.with_allies(outside[0].faction), army.id)
    for army in (each for each in outside if not each.route):
        war.change(army, order=Order())


def surrender(war: War, army: Army, table: Table) -> None:
    """House: a besieged army may give itself up. The place falls when nobody is left in it."""
    people.give_up(war, army, table)
