"""Turning what was stated into a plan for the position in hand."""

from collections.abc import Iterator, Sequence

from warroom.engine.board import Point
from warroom.engine.errors import BadInput
from warroom.engine.plans import groups, portfolio
from warroom.engine.plans.model import Group, Plan, Posture, Temper
from warroom.engine.plans.stated import StatedGroup, StatedPlan
from warroom.engine.plans.survey import Survey
from warroom.text.parsing import plain
from warroom.text.wording import quoted

OWN = "as ordered"
"""The name of a plan that is not simply one of the schemes."""


def check(stated: StatedPlan, survey: Survey) -> None:
    """Raises `BadInput` if it names a unit or a place that is not there. Ids serve as names."""

    def unfit(place: str) -> str:
        point = survey.layout.point(place)
        inside = all(0 <= each < most for each, most in zip(point, survey.size, strict=True))
        return "" if inside else f"{quoted(place)} is off the map. Choose a place on it."

    units = [*dict.fromkeys(each.name for each in survey.ours), *(each.id for each in survey.ours)]
    if problems := [*stated.faults(units, [each.name for each in survey.objectives], unfit)]:
        raise BadInput(problems)


def whole_plan(survey: Survey, stated: StatedPlan | None, temper: Temper | None) -> Plan:
    """The stated groups do as they are told, and the rest follow the scheme."""
    if stated and stated.scheme:
        base = portfolio.drawn_up(survey, stated.scheme, temper, ordered=True)
    else:
        base = portfolio.sensible(survey, temper)
    return overlaid(base, [*stated_groups(survey, stated)] if stated else [])


def overlaid(base: Plan, own: Sequence[Group]) -> Plan:
    """A plan in which some units have been given other postures."""
    if not own:
        return base
    taken = {unit for group in own for unit in group.units}
    rest = [group for group in (groups.without(each, taken) for each in base.groups) if group.units]
    ordered = sorted([*rest, *own], key=lambda group: group.name != groups.CENTRE)
    return Plan(OWN, tuple(ordered), "We keep to our orders.", base.temper)


def stated_groups(survey: Survey, stated: StatedPlan) -> Iterator[Group]:
    """Those that have anybody in them. A unit that is named is not in its usual group."""
    usual = groups.divide(survey) if survey.ours else {}
    by_name = {plain(unit): group for group in stated.groups for unit in group.units}
    owners = {p.id: by_name.get(plain(p.id)) or by_name.get(plain(p.name)) for p in survey.ours}
    for group in stated.groups:
        if group.units:
            pieces = [each for each in survey.ours if owners[each.id] is group]
        else:
            pieces = [each for each in usual.get(group.usual_name, ()) if not owners[each.id]]
        if pieces:
            name = group.usual_name if group.usual_name in groups.NAMES else group.name
            at = _place(survey, group)
            yield groups.posted(survey, name, pieces, group.posture, at, group.cue, group.by_turn)


def _place(survey: Survey, group: StatedGroup) -> Point | None:
    if group.at is None or group.posture is Posture.ATTACK:
        return None
    named = (each.at for each in survey.objectives if plain(each.name) == plain(group.at))
    return next(named, None) or survey.layout.point(group.at)
