"""A position as a side's commander sees it, and the plan that drill then follows."""

from collections.abc import Iterator
from statistics import median_low

from warroom.engine.board import INCH
from warroom.engine.plans import portfolio
from warroom.engine.plans.model import Plan
from warroom.engine.plans.survey import Arm, Objective, Piece, Survey, Vantage
from warroom.engine.seats import SIDES, Side
from warroom.ground.measured.geometry import ahead, centre
from warroom.memo import Memo
from warroom.rules.fudgewar.book import victory
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.deployment import toward_the_enemy
from warroom.rules.fudgewar.book.figures import nearest
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.setup import starting_state
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.scenario.model import Victory
from warroom.rules.fudgewar.scenario.terrain import EFFECTS, Cover
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.rules.fudgewar.tactics.appraisal import strength
from warroom.rules.fudgewar.tactics.squads import MOVES_LATE
from warroom.rules.fudgewar.tactics.stands import lazy_table

FRONTAGE = 3 * INCH // 2
STANDS_OUT = 1.25
"""A squad is fast, or shoots far, if it beats most of its army by so much."""
COVER_WORTH = 0.15
"""What a level of cover adds to those behind it."""

Holders = tuple[Side | None, ...]


def survey(setting: Setting, known: State, side: Side) -> Survey:
    """An objective that nobody has taken counts as held by a side that stands alone on it."""
    assert setting.scenario.table
    holders = _holders(setting, known)
    last_turn = setting.options.turns
    if known.held_for and holders[0] != side:
        last_turn = min(last_turn, known.turn + setting.options.hold_turns - known.held_for - 1)
    return Survey(
        side,
        setting.measure.layout,
        setting.ground.size,
        FRONTAGE,
        ours=(*_pieces(setting, known, side),),
        theirs=(*_pieces(setting, known, 1 - side),),
        ahead=ahead((0, 0), toward_the_enemy(setting, side), 1),
        turn=max(known.turn, 1),
        last_turn=last_turn,
        leader=victory.at_the_limit(setting, known.but(holders=holders)).winner,
        objectives=(*_objectives(setting, known, holders),),
        vantages=setting.kept(_vantages),
    )


def _holders(setting: Setting, known: State) -> Holders:
    return tuple(
        victory.alone_near(setting, known, at, 0) if holder is None else holder
        for at, holder in zip(setting.objectives, known.holders, strict=True)
    )


def _objectives(setting: Setting, known: State, holders: Holders) -> Iterator[Objective]:
    for stated, at, holder in zip(
        setting.scenario.objectives, setting.objectives, holders, strict=True
    ):
        yield Objective(stated.name, at, 1, holder)
    for side in SIDES if setting.scenario.victory is Victory.BASE else ():
        bases = (each for each in victory.prizes(setting, known, side) if not each.fate)
        yield from (Objective(each.name, each.at, 1, side) for each in bases)


def _vantages(setting: Setting) -> tuple[Vantage, ...]:
    assert setting.scenario.table
    return tuple(
        Vantage(
            f"the {each.name or each.kind}",
            centre(each.shape(setting.measure).outline),
            COVER_WORTH * setting.cover_bonus[EFFECTS[each.kind].cover],
        )
        for each in setting.scenario.table.terrain
        if EFFECTS[each.kind].cover is not Cover.NONE
    )


def _range(setting: Setting, figure: Figure) -> int:
    weapons = targets.arms(setting, figure, Phase.SHOOTING)
    return max((each.range for each in weapons if not each.uses), default=0)


def _pieces(setting: Setting, known: State, side: Side) -> Iterator[Piece]:
    """Riders go with what carries them, and a commander, medic or base with the nearest squad."""
    if not (figures := known.standing(side)):
        return
    apart = (*MOVES_LATE, UnitType.BASE)
    troops = [each for each in figures if each.exposed and setting.card(each).type not in apart]
    usual_move = median_low(setting.full_move(each) for each in figures)
    usual_range = median_low(_range(setting, each) for each in figures)
    for figure in figures:
        base, far = known.outside(figure), _range(setting, figure)
        move, arm = setting.full_move(base), Arm.FOOT
        if move > STANDS_OUT * usual_move:
            arm = Arm.HORSE
        elif far > STANDS_OUT * usual_range:
            arm = Arm.SHOOTERS
        follows = troops and setting.card(base).type in apart
        body = nearest(troops, base.at) if follows else base
        unit = setting.units.get(figure.unit)
        name = unit.name if unit else figure.name
        worth = strength(setting, figure)
        yield Piece(figure.id, name, base.at, arm, worth, move, far, body=body.squad)


def _usual_plans(setting: Setting) -> Memo[tuple[Side, Holders], Plan]:
    """Ambushes are left out, so that no order to another squad can hint at them."""
    start = starting_state(setting)
    in_view = start.without(frozenset(each.id for each in start.in_hiding()))
    return lazy_table(
        lambda key: portfolio.sensible(survey(setting, in_view.but(holders=key[1]), key[0]))
    )


def usual_plan(setting: Setting, side: Side, holders: Holders) -> Plan:
    """The sensible plan for the opening position, with the objectives held as they now are."""
    return setting.kept(_usual_plans)[side, holders]
