"""The one line in which a searching bot says why it chose as it did."""

from collections.abc import Sequence
from statistics import fmean
from typing import TypeVar

from warroom.bots.race import DRILL, Race
from warroom.bots.rollouts import Result
from warroom.engine.choices import Choice
from warroom.engine.forms import Pick
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Seen
from warroom.text.wording import counted

T = TypeVar("T")

NO_BETTER = "I see nothing better."
ROUND_FROM = 20
"""Losses as large as this are told in whole numbers."""


def solved(value: float) -> str:
    return f"I have worked it out to the end, and should score {(1 + value) / 2:.0%}."


def mixed(share: float) -> str:
    if share > 0.99:
        return "This does best against what the enemy is likely to choose, allowing for the worst."
    return f"No one choice is safe, so I mix them: this one {share:.0%} of the time."


def raced(race: Race, best: int) -> str:
    """What an answer gains over drill's."""
    if best == DRILL:
        return NO_BETTER
    ours, rules = race.results[best], race.rollouts.rules
    (dealt, taken), (usual_dealt, usual_taken) = _compared(race, best)
    better = f"Better than {_plain_move(race, best)}"
    trade = f"{_figure(dealt)} {rules.loss_name} to my {_figure(taken)}"
    usual = f"{_figure(usual_dealt)} to {_figure(usual_taken)}"
    if round(dealt - taken, 1) <= round(usual_dealt - usual_taken, 1):
        return f"{better}: it leaves me better placed."
    ahead = counted(max(1, round(fmean(r.rounds for r in ours))), rules.round_name)
    return f"{better}: in {ahead} the enemy should lose {trade}, not {usual}."


def departure(race: Race, best: int) -> str:
    """Why one unit does otherwise than the plan would have it; empty if no losses show why."""
    (dealt, taken), (usual_dealt, usual_taken) = _compared(race, best)
    if dealt - usual_dealt > max(0, usual_taken - taken):
        more = f"{_roughly(dealt - usual_dealt)} more {race.rollouts.rules.loss_name}"
        return f"Here is an opening: it should cost them {more}."
    if usual_taken > taken:
        saved = f"{_roughly(usual_taken - taken)} {race.rollouts.rules.loss_name}"
        return f"No need to pay so dearly: this should save us {saved}."
    return ""


def public(reason: str, choice: Choice[T], answer: T, rules: AnyRules) -> str:
    """What the enemy may be told while the battle lasts."""
    if choice.secret:
        return ""
    if not rules.keeps_secrets:
        return reason
    return visible(choice, answer)


def visible(choice: Choice[T], answer: T) -> str:
    """Where the trials drew on its secrets, what the move itself promises for all to see."""
    if choice.secret:
        return ""
    facts = (fact for fact in choice.outlook(answer) if fact.seen_by is Seen.ALL)
    return next((f"{fact.label}: {fact.text}." for fact in facts), "")


def _compared(race: Race, best: int) -> tuple[tuple[float, float], tuple[float, float]]:
    """An answer's `_losses` and drill's, in the worlds in which both were tried."""
    ours = race.results[best]
    return _losses(ours), _losses(race.results[DRILL][: len(ours)])


def _losses(results: Sequence[Result]) -> tuple[float, float]:
    """The enemy's and its own, rounded as they are told, so that a gain claimed can be seen."""
    dealt, taken = fmean(r.inflicted for r in results), fmean(r.suffered for r in results)
    return _rounded(dealt), _rounded(taken)


def _rounded(losses: float) -> float:
    """A side that rallies or heals more than it loses is told to lose nothing."""
    return round(losses) if losses >= ROUND_FROM else max(0, round(losses, 1))


def _figure(losses: float) -> str:
    return f"{losses:,.0f}" if losses >= ROUND_FROM else f"{losses:.1f}"


def _roughly(losses: float) -> str:
    return f"{losses:,.0f}" if losses >= 2 else f"{losses:.1f}"


def _plain_move(race: Race, best: int) -> str:
    """Drill's answer by name, where the form's first question tells the two apart."""
    field, plain = race.choice.form()[0], race.values[DRILL]
    if isinstance(field, Pick) and plain.get(field.name) != race.values[best].get(field.name):
        for option in field.options:
            if option.value == plain.get(field.name):
                return f"\u2018{option.label}\u2019"
    return "the obvious move"
