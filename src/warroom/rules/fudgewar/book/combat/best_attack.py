"""Which attack is best: the rules pick an unnamed weapon, and a neutral's target, by this.

Its figures decide what a saved answer means, so changing one needs a new revision.
"""

from functools import cache
from math import dist

from warroom.mechanics.sums import total
from warroom.rules.fudgewar.book.combat import hits, targets
from warroom.rules.fudgewar.book.figures import foes_of, nearest_foe
from warroom.rules.fudgewar.book.house_rules.situations import Scene
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.model import PRIZES
from warroom.rules.fudgewar.scenario.units import UnitType

WORTH = dict.fromkeys(UnitType, 1.0) | {
    UnitType.COMMANDER: 2.5,
    UnitType.HERO: 1.8,
    UnitType.VEHICLE: 4,
    UnitType.BASE: 3,
    UnitType.MEDIC: 0.6,
    UnitType.CANNON_FODDER: 0.3,
}
THRIFT = 0.12
"""What an attack must be worth to spend a weapon with limited uses."""
TARGETS_WEIGHED = 10


@cache
def _share_of_a_kill(edge: int, hits_left: int) -> float:
    chances = hits.chart_chances(edge)
    hurt = chances.get(hits.Wound.INJURY, 0) + chances.get(hits.Wound.SCRATCH, 0) / 4
    return chances.get(hits.Wound.KILL, 0) + hurt * min(1.4 / max(hits_left, 1), 1)


def worth(setting: Setting, target: Figure) -> float:
    """A figure that has yet to attack this turn is worth more, since the dead do not act."""
    kind = setting.card(target).type
    if target.side is None:
        return 0.6 if kind is UnitType.CREATURE else 0
    prize = 2 if kind is PRIZES.get(setting.scenario.victory) else 1
    return WORTH[kind] * prize * (0.7 if target.fleeing else 0.8 if target.acted else 1)


def _per_hit(setting: Setting, damage: int, target: Figure) -> float:
    return _share_of_a_kill(damage - hits.toughness(setting, target), setting.hits_left(target))


def harm(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    target: Figure,
    seen: hits.Sighting,
) -> float:
    """The share of a kill that an attack is likely to do to its target."""
    scene = Scene(setting, state) if setting.house else None
    hit = hits.hit_chance(hits.attack(setting, state, figure, weapon, target, seen, scene).to_hit)
    force = hits.force_on(setting, state, figure, weapon, target, seen, scene)
    return hit * _per_hit(setting, total(force), target)


def thrift(weapon: Weapon) -> float:
    return THRIFT * max(weapon.damage / 4, 1) ** 2 if weapon.uses else 0


def value(
    setting: Setting,
    state: State,
    figure: Figure,
    weapon: Weapon,
    target: Figure,
    seen: hits.Sighting,
) -> float:
    """Counts everyone under a blast, friends against it."""
    if not weapon.rings:
        prize = 1 if figure.side is None else worth(setting, target)
        return prize * harm(setting, state, figure, weapon, target, seen) - thrift(weapon)
    damage, gain = total(hits.force(setting, state, figure, weapon)), 0.0
    for each, ring in targets.under_blast(state, target.at, weapon.rings).items():
        victim = state[each]
        sign = -1.5 if victim.side == figure.side else 1
        if setting.house:
            damage = total(hits.force_on(setting, state, figure, weapon, victim, seen))
        gain += sign * worth(setting, victim) * _per_hit(setting, damage - ring, victim)
    return gain * hits.hit_chance(
        hits.attack(setting, state, figure, weapon, target, seen).to_hit
    ) - thrift(weapon)


def ranked(setting: Setting, state: State, figure: Figure) -> list[Action]:
    """House: a neutral takes the first of these, a figure's sensible actions from the best down."""
    own = (figure.id,)
    scored = [(0.0, Action(ActionKind.HOLD, own))]
    if state.phase is Phase.AID:
        patients = targets.patients(setting, state, figure)
        scored += [
            (p.injuries * worth(setting, p), Action(ActionKind.TEND, own, p.id)) for p in patients
        ]
    at = state.outside(figure).at
    for weapon in targets.arms(setting, figure, state.phase):
        foes, weighed = foes_of(setting, state, figure, targets.reach_of(weapon)), 0
        for foe in sorted(foes, key=lambda each: dist(each.at, at)):
            if weighed >= TARGETS_WEIGHED and WORTH[setting.card(foe).type] <= 1:
                continue
            if not isinstance(seen := targets.sighting(setting, state, figure, weapon, foe), str):
                gain, weighed = value(setting, state, figure, weapon, foe, seen), weighed + 1
                scored.append((gain, Action(ActionKind.ATTACK, own, foe.id, weapon=weapon.name)))
    for mine in targets.mines(setting, figure) if state.phase is Phase.SHOOTING else ():
        if threat := nearest_foe(setting, state, figure, at):
            closing = dist(threat.at, at) < 2 * setting.full_move(figure)
            scored.append(
                (THRIFT if closing else -1, Action(ActionKind.LAY, own, weapon=mine.name))
            )
    return [action for _, action in sorted(scored, key=lambda each: -each[0])]


def best_weapon(setting: Setting, state: State, figure: Figure, target: Figure) -> Weapon | None:
    """What a figure uses on a target when none is named; None if nothing reaches."""
    weapons = targets.arms(setting, figure, state.phase)
    if not setting.mapped:
        return min(weapons, key=lambda each: (bool(each.uses), -each.damage), default=None)
    values = {
        weapon: value(setting, state, figure, weapon, target, seen)
        for weapon in weapons
        if not isinstance(seen := targets.sighting(setting, state, figure, weapon, target), str)
    }
    return max(values, key=values.__getitem__, default=None)


def weapon_for(setting: Setting, state: State, figure: Figure, action: Action) -> Weapon | None:
    """House: a figure uses the weapon named or, if none is, the one likely to do most harm."""
    laying = action.kind is ActionKind.LAY
    weapons = (
        targets.mines(setting, figure) if laying else targets.arms(setting, figure, state.phase)
    )
    if action.weapon:
        return next((each for each in weapons if each.name == action.weapon), None)
    if action.target:
        return best_weapon(setting, state, figure, state[action.target])
    if action.at:
        sights = ((w, targets.sighting(setting, state, figure, w, action.at)) for w in weapons)
        weapons = [weapon for weapon, seen in sights if weapon.rings and not isinstance(seen, str)]
    return next(iter(weapons), None)
