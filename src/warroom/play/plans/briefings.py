"""Giving a side a plan or a temper, and giving postures to some of its groups."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec.structs import replace

from warroom.engine.errors import BadInput, Illegal, Malformed, NotOpen
from warroom.engine.models import Model, validate
from warroom.engine.plans import groups, reading
from warroom.engine.plans.model import Group, Temper
from warroom.engine.plans.stated import StatedPlan
from warroom.engine.plans.survey import Survey
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.play.entries import Briefing, Postures


class _Given(Model):
    plan: StatedPlan | None = None
    temper: Temper | None = None


def surveyed(rules: AnyRules, state: Any, side: Side) -> Survey:
    if (survey := rules.survey(rules.known(state, side), side)) is None:
        raise NotOpen("Only a battle on a map has plans.")
    return survey


def _read(survey: Survey, plan: object, temper: object = None) -> _Given:
    try:
        given = validate(_Given, {"plan": plan, "temper": temper})
        if given.plan:
            reading.check(given.plan, survey)
    except BadInput as error:
        raise Malformed(" ".join(each.message for each in error.problems)) from None
    return given


def briefing(survey: Survey, plan: object, temper: object) -> Briefing:
    """With neither a plan nor a temper, it leaves the side to its bot."""
    given = _read(survey, plan, temper)
    if not (given.plan or given.temper):
        return Briefing(survey.side)
    whole = reading.whole_plan(survey, given.plan, given.temper)
    return Briefing(survey.side, whole, binding=given.plan is not None)


def usual_groups(survey: Survey, owns: Callable[[str], bool]) -> dict[str, tuple[str, ...]]:
    """By the name of each usual group, the ids of the units that one person commands."""
    own = _own_part(survey, owns)
    divided = groups.divide(own) if own.ours else {}
    return {name: tuple(each.id for each in pieces) for name, pieces in divided.items()}


def regrouped(
    survey: Survey,
    stated: object,
    old: Postures | None,
    owns: Callable[[str], bool],
    instead_of: Collection[str] | None,
) -> tuple[Group, ...]:
    """One person's postures replace all that their units had, or else those of `instead_of`.

    Those of others on the side stay.
    """
    own = _own_part(survey, owns)
    plan = _read(own, stated).plan
    new: list[Group] = []
    if plan and plan.scheme:
        new = [*reading.whole_plan(own, plan, None).groups]
    elif plan:
        new = [*reading.stated_groups(own, plan)]
        if len(new) < len(plan.groups):
            there = ", ".join(usual_groups(survey, owns)) or "none"
            raise Illegal(f"One of those groups has no units. Your usual groups are: {there}.")
    before = old.groups if old else ()
    had = [unit for group in before for unit in group.units] if instead_of is None else instead_of
    freed = {*filter(owns, had), *(unit for group in new for unit in group.units)}
    kept = (groups.without(group, freed) for group in before)
    return tuple(group for group in (*kept, *new) if group.units)


def wholly_posted(
    survey: Survey, posted: tuple[Group, ...], holder: Callable[[str], str]
) -> set[str]:
    """The holders of units who have none left to be asked about."""
    units = {unit for group in posted for unit in group.units}
    asked = {holder(each.id) for each in survey.ours if each.id not in units}
    return {holder(each.id) for each in survey.ours} - asked


def _own_part(survey: Survey, owns: Callable[[str], bool]) -> Survey:
    return replace(survey, ours=tuple(each for each in survey.ours if owns(each.id)))
