"""How each side is commanded: the plan or temper that it was given, and what its bot has chosen.

All of it is secret from the enemy until the battle ends.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from warroom.engine.board import Layout
from warroom.engine.choices import Bot
from warroom.engine.plans import portfolio, reading, wording
from warroom.engine.plans.model import Plan, Temper
from warroom.engine.plans.stated import CommandedSide
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import SIDES, Seat, Side
from warroom.play.entries import Answer, Briefing, Postures, Review
from warroom.play.plans.following import Following, FollowsPlans
from warroom.play.record import Record


class Command(Struct, frozen=True):
    """The default stands both for a side that has been told nothing, and for an unknown enemy."""

    given: Plan | None = None
    """The plan from the scenario or the GM, or else the sensible one for the temper they gave."""
    binding: bool = False
    """It was stated outright, so a searching bot keeps to it too."""
    chosen: Plan | None = None
    """The plan that a searching bot chose."""
    review: Review | None = None
    """That bot's last look at its plan."""
    postures: Postures | None = None

    @property
    def temper(self) -> Temper | None:
        return self.given.temper if self.given else None

    def after(self, review: Review) -> "Command":
        return Command(self.given, self.binding, review.plan or self.chosen, review, self.postures)


Commands = tuple[Command, Command]

UNTOLD: Commands = Command(), Command()


@lru_cache(8)
def stated(rules: AnyRules) -> Commands:
    """Both sides' commands, as the scenario gives them."""
    return _stated(rules, 0), _stated(rules, 1)


def _stated(rules: AnyRules, side: Side) -> Command:
    given = rules.scenario.sides[side]
    if not (isinstance(given, CommandedSide) and (given.plan or given.temper)):
        return Command()
    if (survey := rules.survey(rules.known(rules.start(), side), side)) is None:
        return Command()
    return Command(reading.whole_plan(survey, given.plan, given.temper), given.plan is not None)


def recorded(record: Record, rules: AnyRules, upto: int | None = None) -> Commands:
    """Both sides' commands as they stand now, or stood at the entry `upto`."""
    commands = [*stated(rules)]
    for index in record.plans:
        if upto is not None and index > upto:
            break
        match record.entries[index]:
            case Briefing(side=side) as entry:
                commands[side] = Command(
                    entry.plan, entry.binding, postures=commands[side].postures
                )
            case Postures(side=side) as entry:
                old, postures = commands[side], entry if entry.groups else None
                commands[side] = Command(old.given, old.binding, old.chosen, old.review, postures)
            case Answer(review=Review() as review, seat=seat) if seat.side is not None:
                commands[seat.side] = commands[seat.side].after(review)
    return commands[0], commands[1]


def known(commands: Commands, seat: Seat) -> Commands:
    first, second = (commands[s] if seat is Seat.GM or seat.side == s else Command() for s in SIDES)
    return first, second


def assumed(command: Command, rules: AnyRules, state: Any, side: Side) -> Plan | None:
    """What `drill` follows for a side, with its players' postures; None for its own plan."""
    if not command.postures:
        return command.given
    survey = rules.survey(rules.known(state, side), side)
    assert survey
    return reading.overlaid(command.given or portfolio.sensible(survey), command.postures.groups)


def in_words(command: Command, layout: Layout, *, postures: bool) -> Iterator[str]:
    """What a side was given, what its bot last chose and, if wanted, its players' postures."""

    def worded(plan: Plan) -> str:
        return f"{wording.titled(plan)}. {wording.tasks(plan.groups, layout)}"

    if command.given and command.binding:
        yield f"It was given {worded(command.given)}"
    elif command.temper:
        yield f"Its temper is {command.temper}."
    if command.chosen and not command.binding:
        yield f"Its bot chose {worded(command.chosen)}"
    if command.postures and postures:
        yield f"Its last postures. {wording.tasks(command.postures.groups, layout)}"


def told(bot: Bot, plan: Plan | None) -> Bot:
    """The bot as it plays when given a plan. One that follows none is as it was."""
    return Following(plan) if plan and isinstance(bot, FollowsPlans) else bot
