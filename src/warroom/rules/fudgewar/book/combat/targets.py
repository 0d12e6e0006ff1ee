"""Who may attack or aid whom, and with what."""

from collections.abc import Container, Iterator, Sequence
from math import dist

from warroom.engine.board import INCH, Point
from warroom.ground.measured.geometry import TOUCH, bearing, toward, turn
from warroom.rules.fudgewar.book.combat.hits import IN_CONTACT, Sighting
from warroom.rules.fudgewar.book.figures import foes_of, touching
from warroom.rules.fudgewar.book.house_rules import lengths
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.scenario.cards import UNARMED, Weapon
from warroom.rules.fudgewar.scenario.equipment import Use
from warroom.rules.fudgewar.scenario.units import UnitType

FRONT_QUARTER = 45
CARERS = (UnitType.MEDIC, UnitType.MECHANIC)
# Before Python 3.12, looking up an enum's member takes as long as three calls.
SHOOTING, HAND_TO_HAND, AID = Phase.SHOOTING, Phase.HAND_TO_HAND, Phase.AID
BY_HAND = Use.HAND_TO_HAND


def _unspent(figure: Figure, weapons: Sequence[Weapon]) -> Sequence[Weapon]:
    if not figure.used:
        return weapons
    return [each for each in weapons if not each.uses or figure.used.count(each.name) < each.uses]


def loaded(setting: Setting, figure: Figure) -> Sequence[Weapon]:
    """Its weapons that have uses left."""
    return _unspent(figure, setting.card(figure).weapons)


def arms(setting: Setting, figure: Figure, phase: Phase) -> Sequence[Weapon]:
    """Source (2.4): anyone can fight hand-to-hand, armed or not. Ruling: a base cannot."""
    card = setting.card(figure)
    if phase is SHOOTING:
        if figure.ranges:
            added = dict(figure.ranges)
            ready = _unspent(figure, card.ranged)
            return [lengths.stretched(each, added.get(each.name, ())) for each in ready]
        return _unspent(figure, card.ranged)
    if phase is not HAND_TO_HAND or card.is_base:
        return ()
    return _unspent(figure, card.hand_weapons) or (UNARMED,)


def mines(setting: Setting, figure: Figure) -> Sequence[Weapon]:
    return () if figure.inside else _unspent(figure, setting.card(figure).mines)


def engaged(setting: Setting, state: State, figure: Figure) -> bool:
    """Source (6.21): a figure may strike an enemy whose base it touches."""
    if figure.inside:
        return False
    if not setting.mapped:
        return figure.engaged or (figure.side is None and state.phase is HAND_TO_HAND)
    at, down = figure.at, figure.at[1]
    for foe in foes_of(setting, state, figure, TOUCH):
        reach = figure.radius + TOUCH + foe.radius
        if -reach <= foe.at[1] - down <= reach and dist(at, foe.at) <= reach:
            return True
    return False


def hindrance(setting: Setting, state: State, figure: Figure) -> str:
    """House: why a figure can do nothing in this phase; empty if it may act."""
    if figure.fate or figure.hidden:
        return "is not in the fight"
    if figure.fleeing:
        return "is fleeing"
    if figure.acted:
        return "has acted this turn"
    if state.phase is AID:
        return "" if setting.card(figure).type in CARERS else "is no medic or mechanic"
    if setting.driverless(state, figure):
        return "has no driver"
    if figure.side is None and setting.card(figure).type is UnitType.CANNON_FODDER:
        return "only runs"
    if state.phase is HAND_TO_HAND:
        return "" if engaged(setting, state, figure) else "touches no enemy"
    if not arms(setting, figure, state.phase) and not mines(setting, figure):
        return "has nothing to shoot with"
    if figure.inside:
        sheltered = setting.card(state[figure.inside]).is_base
        return "" if sheltered else "cannot shoot from inside a vehicle"
    if not setting.is_carrier(figure) and engaged(setting, state, figure):
        return "cannot shoot while it touches an enemy"
    return ""


def reach_of(weapon: Weapon) -> int:
    """House: a weapon reaches twice its range or, with none, what it touches."""
    return 2 * weapon.range or TOUCH


def sight(
    setting: Setting, figure: Figure, origin: Figure, weapon: Weapon, at: Point, radius: int
) -> Sighting | str:
    """House: a shot needs range and sight, and from a vehicle's fixed weapon its front quarter.

    Gives what is seen from the base `origin`, or why there is no shot.
    """
    distance = dist(origin.at, at) - origin.radius - radius
    if round(distance) > 2 * weapon.range:
        return "out of range"
    hull = weapon.fixed and setting.card(figure).is_vehicle
    if hull and turn(origin.facing, bearing(origin.at, at)) > FRONT_QUARTER:
        return "outside the front quarter"
    cover = setting.ground.cover(origin.at, at)
    return "out of sight" if cover is None else Sighting(distance if distance > 0 else 0, cover)


def sighting(
    setting: Setting, state: State, figure: Figure, weapon: Weapon, target: Figure | Point
) -> Sighting | str:
    if isinstance(target, tuple):
        return sight(setting, figure, state.outside(figure), weapon, target, 0)
    if weapon.use is BY_HAND:
        return IN_CONTACT if touching(figure, target) else "not in contact"
    origin = state[figure.inside] if figure.inside else figure
    return sight(setting, figure, origin, weapon, target.at, target.radius)


def openings(
    setting: Setting, state: State, figure: Figure, besides: Container[str] = ()
) -> Iterator[tuple[Weapon, Figure]]:
    """Each weapon with each enemy that it can attack. Without a map, the players say which."""
    for weapon in arms(setting, figure, state.phase):
        for foe in foes_of(setting, state, figure, reach_of(weapon)):
            if foe.id in besides:
                continue
            if not setting.mapped or not isinstance(
                sighting(setting, state, figure, weapon, foe), str
            ):
                yield weapon, foe


def wounded(setting: Setting, state: State, carer: Figure) -> list[Figure]:
    """Source (2.333, 2.334): a medic tends figures, and a mechanic vehicles and bases."""
    machines = setting.card(carer).type is UnitType.MECHANIC
    return [
        each
        for each in state.standing(carer.side)
        if each.injuries and each.id != carer.id and not each.hidden
        if setting.is_carrier(each) == machines
    ]


def patients(setting: Setting, state: State, carer: Figure) -> list[Figure]:
    """House: it can tend the wounded that it touches, or rides in, or rides with."""

    def beside(patient: Figure) -> bool:
        if carer.inside or patient.inside:
            return carer.inside in (patient.inside, patient.id)
        return not setting.mapped or touching(carer, patient)

    return [each for each in wounded(setting, state, carer) if beside(each)]


def can_act(setting: Setting, state: State, figure: Figure) -> bool:
    if hindrance(setting, state, figure):
        return False
    if state.phase is AID:
        return bool(patients(setting, state, figure))
    if state.phase is SHOOTING and mines(setting, figure):
        return True
    return next(openings(setting, state, figure), None) is not None


def ring(middle: Point, figure: Figure) -> int:
    """Ruling: a figure is in the ring under its centre, or the nearest inch of a wide base."""
    slack = min(max(figure.radius - INCH // 2, 0), dist(figure.at, middle))
    x, y = toward(figure.at, middle, slack)
    return (max(abs(x - middle[0]), abs(y - middle[1])) + INCH // 2 - 1) // INCH


def under_blast(state: State, middle: Point, rings: int) -> dict[str, int]:
    """Source (6.221): a blast does a level of damage less for each ring from its centre."""
    reach = 2 * rings * INCH
    outdoors = [each for each in state.near(middle, reach) if not (each.fate or each.inside)]
    near = [each for each in outdoors if dist(each.at, middle) < reach + each.radius]
    return {each.id: less for each in near if (less := ring(middle, each)) < rings}
