"""A plan in words."""

from collections.abc import Iterable

from warroom.engine.board import Layout, Point
from warroom.engine.plans.model import Cue, Group, Plan, Posture
from warroom.engine.plans.survey import Objective
from warroom.text.wording import capitalised, counted

_DOING = {
    Posture.HOLD: "hold {at}",
    Posture.ATTACK: "attack",
    Posture.FLANK: "go round by {at}",
    Posture.SCREEN: "screen",
    Posture.RESERVE: "wait at {at}",
    Posture.TAKE: "take {at}",
    Posture.WITHDRAW: "withdraw to {at}",
}
_CUES = {Cue.CONTACT: "the lines meet", Cue.LOSSES: "a unit breaks"}


def task(group: Group, layout: Layout, objectives: Iterable[Objective] = ()) -> str:
    """Such as "hold F7 until turn 4, then attack"."""
    names = {each.at: each.name for each in objectives}

    def place(at: Point) -> str:
        step = layout.measure // 2 or 1
        near = round(at[0] / step) * step, round(at[1] / step) * step
        return names.get(at) or layout.spot(near)

    doing = _DOING[group.posture].format(at=place(group.at) if group.at else "its ground")
    ends = [_CUES[group.until]] if group.until else []
    ends += [f"turn {group.by_turn}"] * bool(group.by_turn)
    then = f"take {place(group.goal)}" if group.goal else "attack"
    if group.by_turn == 1:
        return then
    return f"{doing} until {' or '.join(ends)}, then {then}" if ends else doing


def tasks(groups: Iterable[Group], layout: Layout) -> str:
    """A sentence for each group."""
    return " ".join(
        f"{capitalised(each.name)} ({counted(len(each.units), 'unit')}): {task(each, layout)}."
        for each in groups
    )


def titled(plan: Plan) -> str:
    """Such as "the bold plan 'attack'"."""
    return f"the {f'{plan.temper} ' if plan.temper else ''}plan \u2018{plan.name}\u2019"
