"""What a hit leaves behind: wounds, deaths and wrecks, and the aid that mends them."""

from functools import partial

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.rules.fudgewar.book import morale
from warroom.rules.fudgewar.book.combat.hits import Thrower, Wound, damage_chart, suffer, toughness
from warroom.rules.fudgewar.book.figures import adjustments, having_acted, having_been_attacked
from warroom.rules.fudgewar.book.movement.placing import bases, room_near
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, Hit, Rolls, State
from warroom.rules.fudgewar.interface.wording import event, with_characters
from warroom.rules.fudgewar.scenario.traits import Terms, named, summed, total
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.text.wording import counted, signed

WOUND_KINDS = ("no damage", "scratch", "injury", "kill")


def damage(setting: Setting, state: State, hit: Hit, table: Table) -> State:
    """The damage roll, read on the chart against the target's Defense and Scale."""
    target = state[hit.figure]
    if target.fate:
        return state
    key, tough = f"{target.id}/damage", toughness(setting, target)
    thrown = Thrower(key, hit.side, lambda: f"Damage to {target}").roll(table)
    charted = damage_chart(total(hit.force) + thrown, tough)
    scale = "0 none, 1 a scratch, 2 an injury, 3 a kill"
    ruled = table.result(f"{key}/wound", charted, 3, lambda: f"the wound to {target} ({scale})")
    after, wound = suffer(target, Wound(ruled), setting.card(target).hits)

    def told() -> Event:
        working = [f"{summed(hit.force, thrown)} against {signed(tough)} for Defense and Scale"]
        figures = [state[hit.by], target] if hit.by else [target]
        numbers: dict[str, float] = {"inflicted": int(wound is Wound.KILL)} if hit.by else {}
        text = _wounding(setting, after, Wound(ruled), wound)
        return event(WOUND_KINDS[wound], text, figures, working, numbers)

    table.tell(told)
    hurt = state.with_figures([after])
    return morale.lose_commander(setting, hurt, after, table) if after.fate else hurt


def _wounding(setting: Setting, target: Figure, charted: Wound, wound: Wound) -> str:
    machine = setting.is_carrier(target)
    fourth = " by a fourth scratch" if charted is Wound.SCRATCH else ""
    if wound is Wound.KILL:
        last = "" if charted is Wound.KILL else " loses its last hit and"
        text = f"{target}{last} is {'destroyed' if machine else 'killed'}."
        return with_characters(text, [target])
    if wound is Wound.INJURY:
        left = f"{counted(setting.hits_left(target), 'hit')} left, -{target.injuries} to its rolls"
        return f"{target} is {'damaged' if machine else 'injured'}{fourth} ({left})."
    return f"{target} is scratched." if wound else f"{target} takes no damage."


def clear_the_dead(setting: Setting, state: State, table: Table) -> State:
    """The fallen are removed. Those inside a wreck go on foot, and take a damage roll."""
    for fallen in [each for each in state.figures if each.fate is Fate.FALLEN]:
        state = state.with_figures([replace(fallen, fate=Fate.KILLED)])
        riders = state.riders(fallen)
        for rider in riders:
            state = having_been_attacked(
                state.with_figures([on_foot(setting, state, rider, fallen.at)]), rider
            )
        if riders:
            text = f"{setting.squad_name(riders)} bails out of the wreck of {fallen}."
            table.tell(partial(event, "wreck", with_characters(text, riders), riders))
        wreck = (("the wreck", setting.options.wreck_damage),)
        state = state.first(*(Hit(each.id, wreck, None, each.side) for each in riders))
    return state


def on_foot(setting: Setting, state: State, rider: Figure, near: Point) -> Figure:
    if setting.mapped:
        near = room_near(setting.ground.pathfinder(rider.radius), near, bases(state))
    return replace(rider, inside=None, at=near)


def aid_skill(setting: Setting, state: State, carer: Figure) -> Terms:
    return (("Training", setting.card(carer).training), *adjustments(state, carer, Rolls.ALL))


def tend(setting: Setting, state: State, carer: Figure, patient: Figure, table: Table) -> State:
    """In place of attacking, a Fair result on Training mends one injury."""
    skill, least = aid_skill(setting, state, carer), setting.options.aid
    thrown = Thrower(f"{carer.id}/aid", carer.side, lambda: f"{carer} tends {patient}").roll(table)
    result = total(skill) + thrown
    kind = "healing" if setting.card(carer).type is UnitType.MEDIC else "repair"
    outcome = "one injury is mended" if result >= least else "it does no good"
    text = f"{carer} tends {patient}: {named(result)}, needing {named(least)}; {outcome}."
    table.tell(lambda: event(kind, text, [carer, patient], [summed(skill, thrown)]))
    mended = replace(patient, injuries=patient.injuries - (result >= least))
    return having_acted(state, carer).with_figures([mended])
