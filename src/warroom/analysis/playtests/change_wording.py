"""How a comparison is worded, wherever it is shown."""

from collections import Counter

from warroom.analysis.playtests.comparison import Comparison, Direction, MeasureChange
from warroom.analysis.playtests.measures import Measure
from warroom.text.wording import capitalised, counted, listed

MEANINGS = {
    Measure.SCORE: "Its wins, with a draw as a half",
    Measure.BOT_SCORE: "Its wins from either side, with a draw as a half",
    Measure.DRAWS: "Games that nobody won",
    Measure.LENGTH: "In an average game",
    Measure.DEAD: "As a share of its army",
    Measure.FLED: "As a share of its army",
    Measure.ROUTS: "Units of both sides that ran at any time, in an average game",
    Measure.BREAKS: "Games that ended because an army broke",
    Measure.LEAD_CHANGES: "How often the lead passed to the other side, in an average game",
    Measure.COMEBACKS: "Games won by a side that had been well behind",
    Measure.FIRED: "Times that it counted in a sum, in an average game",
}
CAUTION = "By chance alone, about one interval in twenty misses the true change."


def _figure(change: MeasureChange, value: float, sign: str = "") -> str:
    places, value = (1, 100 * value) if change.measure.is_share else (2, value)
    return f"{round(value, places) + 0:{sign if round(value, places) else ''},.{places}f}"


def level(change: MeasureChange, value: float) -> str:
    """A mean under one of the scenarios."""
    return _figure(change, value) + "%" * change.measure.is_share


def difference(change: MeasureChange) -> str:
    """The change with its sign. That of a share is in percentage points."""
    return _figure(change, change.change, "+")


def span(change: MeasureChange) -> str:
    return f"{_figure(change, change.low, '+')} to {_figure(change, change.high, '+')}"


def _idle(change: MeasureChange) -> bool:
    return change.measure is Measure.FIRED and not (change.before or change.after)


def verdict(change: MeasureChange) -> str:
    return "never fired" if _idle(change) else change.verdict


def of_play(found: Comparison) -> list[MeasureChange]:
    return [each for each in found.changes if each.measure is not Measure.FIRED]


def firings(found: Comparison) -> list[MeasureChange]:
    return [each for each in found.changes if each.measure is Measure.FIRED]


def extent(change: MeasureChange) -> tuple[float, float, float]:
    """The interval's start, the change and the end, on a line from 0 to 1 with no change at a half.

    Each measure has a scale of its own: twenty points of a share, or half of a mean, fill a side.
    """
    usual = 0.2 if change.measure.is_share else max(change.before, change.after, 1) / 2
    reach = 2 * max(usual, abs(change.low), abs(change.high), abs(change.change))
    return 0.5 + change.low / reach, 0.5 + change.change / reach, 0.5 + change.high / reach


def method(found: Comparison) -> str:
    seeds = f"Both were played on the same {counted(found.seeds, 'seed')}"
    return f"{seeds}. A change in a share is in points. {CAUTION}"


def conclusion(found: Comparison) -> str:
    if not found.seeds:
        return ""
    idle = [each.label for each in found.changes if _idle(each)]
    never = f" {listed(idle)} never fired." * bool(idle)
    if found.identical:
        return f"It made no difference on any of {counted(found.seeds, 'seed')}.{never}"
    score, *others = of_play(found)
    sure = [each for each in others if each.verdict is not Direction.TOO_CLOSE]
    alike = Counter((each.measure, each.verdict) for each in sure)
    clear = [*dict.fromkeys(_phrase(e, alike[e.measure, e.verdict] > 1) for e in sure)]
    if score.verdict is Direction.TOO_CLOSE:
        told = f"the change in the score is too close to tell ({span(score)} points)"
    else:
        way = "gains" if score.change > 0 else "loses"
        told = f"{score.of} {way} {difference(score).lstrip('+-')} points ({span(score)})"
    rest = f"There are {listed(clear)}." if clear else "No other change is clear."
    setting = capitalised(found.after) if found.after.startswith("with ") else f"In {found.after}"
    return f"{setting}, {told}. {rest}{never}"


def _phrase(change: MeasureChange, both_sides: bool) -> str:
    higher = change.verdict is Direction.HIGHER
    more = "more" if higher else "fewer"
    match change.measure:
        case Measure.LENGTH:
            return "longer battles" if higher else "shorter battles"
        case Measure.BOT_SCORE:
            return f"{'better' if higher else 'worse'} results for {change.of}"
        case Measure.DEAD | Measure.FLED:
            return (
                f"{more} {change.measure} {'on both sides' if both_sides else f'for {change.of}'}"
            )
        case Measure.BREAKS:
            return f"{more} armies broken"
    return f"{more} {change.measure}"
