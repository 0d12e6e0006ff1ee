"""What a hit leaves behind: wounds, deaths and wrecks, and the aid that mends them."""

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudgewar.book import morale
from warroom.rules.fudgewar.book.combat.hits import Wound, damage_chart, suffer, toughness
from warroom.rules.fudgewar.book.facts import BailedOut, Tended, Wounded
from warroom.rules.fudgewar.book.house_rules.situations import Scene
from warroom.rules.fudgewar.book.movement.placing import bases, room_near
from warroom.rules.fudgewar.book.rolls import Thrower, adjustments
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, Rolls, State
from warroom.rules.fudgewar.book.tasks import Hit


def damage(setting: Setting, state: State, hit: Hit, table: Table) -> State:
    """Source (6.3): the weapon's damage and the dice are read on the chart against the Defense."""
    target = state[hit.figure]
    if target.fate:
        return state
    key, tough = f"{target.id}/damage", toughness(setting, target)
    table.roll_for(key, hit.by or target.id)
    thrown = Thrower(key, hit.side, lambda: f"Damage to {target}").roll(table)
    charted = damage_chart(total(hit.force) + thrown, tough)
    scale = "0 none, 1 a scratch, 2 an injury, 3 a kill"
    ruled = table.result(f"{key}/wound", charted, 3, lambda: f"the wound to {target} ({scale})")
    after, wound = suffer(target, Wound(ruled), setting.card(target).hits)
    by = state[hit.by] if hit.by else None
    table.tell(Wounded(setting, by, after, hit.force, thrown, Wound(ruled), wound))
    hurt = state.with_figures([after])
    return morale.lose_commander(setting, hurt, after, table) if after.fate else hurt


def clear_the_dead(setting: Setting, state: State, table: Table) -> State:
    """Source (6.31): the fallen are removed at the end of the phase.

    House: those inside a wreck go on foot, and take a damage roll.
    """
    for fallen in [each for each in state.figures if each.fate is Fate.FALLEN]:
        state = state.with_figures([replace(fallen, fate=Fate.KILLED)])
        riders = state.riders(fallen)
        for rider in riders:
            state = morale.note_attack(
                state.with_figures([on_foot(setting, state, rider, fallen.at)]), rider
            )
        if riders:
            table.tell(BailedOut(setting, riders, fallen))
        wreck = (("the wreck", setting.options.wreck_damage),)
        state = state.first(*(Hit(each.id, wreck, None, each.side) for each in riders))
    return state


def on_foot(setting: Setting, state: State, rider: Figure, near: Point) -> Figure:
    if setting.mapped:
        near = room_near(setting.ground.pathfinder(rider.radius), near, bases(state))
    return replace(rider, inside=None, at=near)


def aid_skill(setting: Setting, state: State, carer: Figure, table: Table | None = None) -> Terms:
    own = ("Training", setting.card(carer).training), *adjustments(state, carer, Rolls.ALL)
    return own + Scene(setting, state, table).terms("aid", carer)


def tend(setting: Setting, state: State, carer: Figure, patient: Figure, table: Table) -> State:
    """House: in place of attacking, a Fair result on Training mends one injury."""
    thrower = Thrower(f"{carer.id}/aid", carer.side, lambda: f"{carer} tends {patient}")
    roll = thrower.unopposed(table, aid_skill(setting, state, carer, table), setting.options.aid)
    table.tell(Tended(setting, carer, patient, roll))
    mended = replace(patient, injuries=patient.injuries - roll.passed)
    return state.after_acting(carer).with_figures([mended])
