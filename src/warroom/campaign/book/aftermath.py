"""What a battle's result does to the armies that fought it."""

from msgspec.structs import replace

from warroom.armies.pieces import apportion
from warroom.campaign.book import battles, contact, facts, marching, news, people
from warroom.campaign.book.battles import Losses, Result
from warroom.campaign.book.state import Army, Encounter, Fought, Regiment, Returning
from warroom.campaign.book.war import War
from warroom.engine.seats import SIDES
from warroom.engine.table import Table


def apply(war: War, encounter: Encounter, result: Result, table: Table) -> None:
    """House: the loser falls back and is shaken. After a draw, the latecomer gives up the hex."""
    armies = [[war.armies[each.army] for each in side] for side in encounter.sides]
    saw = war.with_allies(*(each.faction for side in armies for each in side))
    winner = None if result.winner is None else encounter.factions[result.winner]
    fought = Fought(war.day, encounter.at, result.rules, encounter.factions, winner, saw)
    record(war, replace(fought, battle=result.battle, seed=result.seed), table)
    for person in war.state.people:
        if person.name in result.characters:
            people.set_sheet(war, person, result.characters[person.name], table)
    riders = _unbroken_horse(war, encounter, result)
    for side in SIDES:
        beaten = result.winner == 1 - side
        suffer(war, armies[side], result.losses, riders if beaten else None, table)
    for side, army in ((number, each) for number in SIDES for each in armies[number]):
        if people.strike_off_the_empty(war, army, table):
            news.forget(war, saw, army.id)
        elif result.winner == 1 - side:
            give_ground(
                war, war.change(army, shaken=True, rested=0), army.at == encounter.at, table
            )
        elif result.winner is None and side == 1 and army.at == encounter.at and not army.inside:
            marching.fall_back(war, war.armies[army.id], table, days=0)


def record(war: War, fought: Fought, table: Table) -> None:
    sieges = tuple(each for each in war.state.sieges if each.at != fought.at)
    war.set(fought=(*war.state.fought, fought), sieges=sieges)
    war.tell(table, facts.BattleEnded, fought.saw, fought)


def give_ground(war: War, army: Army, was_there: bool, table: Table) -> None:
    """House: a beaten army goes within its own walls if it may, or falls back a day's march."""
    if not was_there or army.inside:
        return
    if contact.may_go_inside(war, army):
        contact.go_inside(war, army.faction, army.at, table)
    else:
        marching.fall_back(war, army, table)


def _unbroken_horse(war: War, encounter: Encounter, result: Result) -> int:
    parts = [] if result.winner is None else battles.engaged(war, encounter.sides[result.winner])
    return sum(
        each.troops - lost.dead - lost.fled - lost.captured - lost.left
        for each in parts
        for lost in [result.losses.get(each.regiment.id, Losses())]
        if each.regiment.kind.mounted
    )


def suffer(
    war: War, armies: list[Army], losses: dict[str, Losses], riders: int | None, table: Table
) -> None:
    """`riders` are the enemy's unbroken horse, if the enemy holds the field.

    House: every two of them capture one who fled, up to a quarter of those.
    """
    hit = [each.id for army in armies for each in army.regiments if each.id in losses]
    fled = [losses[key].fled for key in hit]
    caught = min((riders or 0) // 2, sum(fled) * war.options.ridden_down // 100)
    shares = dict(zip(hit, apportion(caught, fled), strict=True))
    for army in (war.armies[each.id] for each in armies):
        after, told = [], []
        for regiment in army.regiments:
            if any_lost := losses.get(regiment.id, Losses()) != Losses():
                lost, share = losses[regiment.id], shares[regiment.id]
                regiment, counted = _after(war, army, regiment, lost, share, riders is not None)
            after.append(regiment)
            told += [(regiment, counted)] if any_lost else []
        army = people.take_back_stragglers(war, war.change(army, regiments=tuple(after), rested=0))
        if told:
            war.tell(table, facts.Suffered, war.with_allies(army.faction), army, tuple(told))


def _after(
    war: War, army: Army, regiment: Regiment, lost: Losses, caught: int, beaten: bool
) -> tuple[Regiment, dict[str, int]]:
    """House: a third of the fallen are wounded, and are back in ten days unless the enemy holds
    the field and takes them. Of those who fled, three quarters rejoin over three days, and the rest
    desert."""
    options, today = war.options, war.day
    wounded, loose = round(lost.dead * options.wounded / 100), lost.fled - caught
    rejoin = round(loose * options.rejoin / 100)
    daily = apportion(rejoin, [1] * options.rejoin_over)
    returning = [Returning(today + day, each) for day, each in enumerate(daily) if each]
    if wounded and not beaten:
        returning.append(Returning(today + options.wounds_heal, wounded, wounded=True))
    tally = {
        "dead": lost.dead - wounded,
        "captured": lost.captured + caught + wounded * beaten,
        "deserted": loose - rejoin,
        "left": lost.left,
    }
    war.count(army.faction, **tally)
    troops = regiment.troops - lost.dead - lost.fled - lost.captured - lost.left
    after = replace(regiment, troops=troops, returning=(*regiment.returning, *returning))
    return after, tally | {"wounded": wounded * (not beaten), "fled": rejoin}
