"""A battle round, and how a battle ends."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.fudge.book import casualties
from warroom.rules.fudge.book.ability import a_round_later, edge, passing
from warroom.rules.fudge.book.casualties import Manoeuvre, ferocity
from warroom.rules.fudge.book.decisions import ChooseManoeuvre
from warroom.rules.fudge.book.morale import morale_lost, setback, shaken, triumph
from warroom.rules.fudge.book.state import Army, Battle
from warroom.rules.fudge.interface import wording
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.ladder import FOUR_DF


class Attack(Struct, frozen=True):
    roll: int = 0
    bonus: int = 0
    """The roll and every modifier: what each unit adds to its own skill."""
    morale_lost: int = 0
    made: bool = False


NO_ATTACK = Attack()
STALEMATE = Outcome(None, Reason.STALEMATE)


def fight_round(battle: Battle, scenario: Scenario, table: Table) -> Battle:
    """Both sides declare their manoeuvres, then both attack; the results apply at once."""
    factor = 1.0
    if scenario.options.manoeuvres:
        choices = (ChooseManoeuvre(side, battle, scenario) for side in SIDES)
        first, second = table.sealed(*choices)
        factor = ferocity(first, second)
        table.tell(lambda: wording.manoeuvres(battle, {0: first, 1: second}, factor))
    attacks = attack(battle, 0, scenario, table), attack(battle, 1, scenario, table)
    return _resolve(battle, attacks, factor, scenario, table)


def free_attack(battle: Battle, side: Side, scenario: Scenario, table: Table) -> Battle:
    """One side attacks alone, with its own manoeuvre and criticals."""
    factor = 1.0
    if scenario.options.manoeuvres:
        manoeuvre = table.choose(ChooseManoeuvre(side, battle, scenario, unopposed=True))
        factor = ferocity(manoeuvre, Manoeuvre.NEITHER)
        table.tell(lambda: wording.manoeuvres(battle, {side: manoeuvre}, factor))
    blow = attack(battle, side, scenario, table)
    attacks = (NO_ATTACK, blow) if side else (blow, NO_ATTACK)
    return _resolve(battle, attacks, factor, scenario, table)


def attack(battle: Battle, side: Side, scenario: Scenario, table: Table) -> Attack:
    """A side rolls once, on its Fighting Ability against Fair; its lead unit's result counts."""
    roll = table.roll(
        f"{side}/attack", FOUR_DF, side, lambda: wording.attack_prompt(battle, side, scenario)
    )
    bonus = edge(battle, side, scenario) + roll
    result = battle.armies[side].lead.skill + bonus
    table.tell(lambda: wording.attack(battle, side, scenario, roll, result))
    return Attack(roll, bonus, morale_lost(result), made=True)


def _resolve(
    battle: Battle, attacks: tuple[Attack, Attack], factor: float, scenario: Scenario, table: Table
) -> Battle:
    first, second = battle.armies
    armies = (
        _suffer(first, second, attacks[0], attacks[1], factor, scenario, table),
        _suffer(second, first, attacks[1], attacks[0], factor, scenario, table),
    )
    return replace(battle, armies=armies, rounds=battle.rounds + 1)


def _suffer(
    army: Army,
    enemy: Army,
    own: Attack,
    theirs: Attack,
    factor: float,
    scenario: Scenario,
    table: Table,
) -> Army:
    """What the round does to one army, reckoned from both armies as they began it."""
    options = scenario.options
    after = shaken(army, theirs.morale_lost, triumph(own.roll, options))
    if setback(own.roll, options):
        after = replace(after, setbacks=army.setbacks + 1)
    if options.casualties and theirs.made:
        units = army.standing
        slain = casualties.slain(enemy.standing, theirs.bonus, casualties.main_scale(units), factor)
        losses = table.result(
            f"{army.side}/casualties",
            min(slain, casualties.headcount(casualties.exposed(units))),
            casualties.headcount(units),
            lambda: f"the casualties of {army.name}",
        )
        if losses:
            after = casualties.bled(after, units, losses)
            table.tell(lambda: wording.casualties(army, enemy, theirs.bonus, factor, slain, losses))
    report(army, after, table)
    return a_round_later(after)


def report(before: Army, after: Army, table: Table) -> None:
    """Says how an army stands now, and reminds the GM of the characters in units that suffered."""
    if after.units != before.units:
        table.tell(lambda: wording.standing(before, after))
        for old, new in zip(before.units, after.units, strict=True):
            for character in old.characters:
                table.tell(partial(wording.peril, character, old, new, after.side))


def can_hurt(battle: Battle, side: Side, scenario: Scenario) -> bool:
    """Whether the best roll, at its most ferocious, would cost the enemy anything."""
    army, options = battle.armies[side], scenario.options
    best = edge(battle, side, scenario) + FOUR_DF.highest
    if morale_lost(army.lead.skill + best):
        return True
    factor = ferocity(Manoeuvre.OFFENSIVE, Manoeuvre.OFFENSIVE) if options.manoeuvres else 1.0
    against = casualties.main_scale(battle.armies[1 - side].standing)
    return options.casualties and casualties.slain(army.standing, best, against, factor) > 0


def decided(battle: Battle) -> Outcome | None:
    beaten = [army.side for army in battle.armies if not army.standing]
    return ending(beaten, all(battle.armies[side].destroyed for side in beaten))


def ending(beaten: list[Side], destroyed: bool) -> Outcome | None:
    """An army with no unit left standing has broken, or with no troops left is destroyed."""
    if not beaten:
        return None
    if len(beaten) == 2:
        return Outcome(None, Reason.DESTROYED if destroyed else Reason.BOTH_BROKE)
    return Outcome(1 - beaten[0], Reason.DESTROYED if destroyed else Reason.BROKE)


def stalemate(battle: Battle, scenario: Scenario) -> bool:
    """Neither side can hurt the other, and no modifier is about to change that."""
    return not (
        can_hurt(battle, 0, scenario)
        or can_hurt(battle, 1, scenario)
        or any(map(passing, battle.armies))
    )
