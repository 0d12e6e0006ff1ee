"""Two scenarios played on the same seeds, and what changed from the one to the other."""

from collections.abc import Callable, Iterator
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from warroom.analysis.intervals import mean_difference
from warroom.analysis.playtests import pairs
from warroom.analysis.playtests.measures import Key, Measure
from warroom.analysis.playtests.pairs import SCALE, Sums
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.variation import COMPARED, Variant
from warroom.analysis.playtests.workers import Job, Workers, share_out
from warroom.play.registry import rules_for
from warroom.text.parsing import plain

_STEPS = {Measure.DEAD: 0.1, Measure.FLED: 0.1}
"""A difference that one more pair of games might well show. For the other measures it is 1."""
_LABELS = {
    Measure.DRAWS: "Draws",
    Measure.ROUTS: "Units routed",
    Measure.BREAKS: "Ended by a break",
    Measure.LEAD_CHANGES: "Lead changes",
    Measure.COMEBACKS: "Comebacks",
}


class Direction(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    TOO_CLOSE = "too close to tell"


class MeasureChange(Struct, frozen=True):
    """One measure's mean in a game of each scenario, and the 95% interval of their difference."""

    measure: Measure
    of: str | None
    """The side, the bot or the house rule that is measured, if any."""
    label: str
    before: float
    after: float
    change: float
    low: float
    high: float
    verdict: Direction


class Comparison(Struct, frozen=True):
    before: str
    after: str
    seeds: int
    """Those whose games finished under both scenarios."""
    identical: bool
    """No seed gave any measure two different values, the firing of house rules aside."""
    changes: tuple[MeasureChange, ...]


class Comparing:
    """The playtest has a cell for each scenario, and each job plays its seeds under both."""

    def __init__(self, playtest: Playtest, before: Variant, after: Variant) -> None:
        playtest.add([before, after])
        self.playtest, self._sums = playtest, Sums()
        self._rules = rules_for(before.scenario), rules_for(after.scenario)

    def run(self, workers: Workers, keep_going: Callable[[], bool] = lambda: True) -> bool:
        """Says whether it got to the end."""
        test, running = self.playtest, share_out(workers, pairs.play_pairs, self._job)
        for finished in test.timed(running, keep_going):
            for _, (before, after, sums), seconds in finished:
                test.take(0, before, seconds)
                test.take(1, after, seconds)
                self._sums = self._sums.plus(sums)
        return test.played == test.planned

    def _job(self) -> Job | None:
        job = self.playtest.hand_out(0)
        return job and replace(job, against=self.playtest.stated()[1])

    def result(self) -> Comparison:
        sums = self._sums
        before, after = (str(each.vary[COMPARED]) for each in self.playtest.variants)
        differing = (key for key, square in sums.squares.items() if square)
        identical = bool(sums.seeds) and all(key[0] is Measure.FIRED for key in differing)
        changes = (_change(sums, *each) for each in self._measured(sums) if sums.seeds)
        return Comparison(before, after, sums.seeds, identical, tuple(changes))

    def _measured(self, sums: Sums) -> Iterator[tuple[Key, str | None, str]]:
        """What both scenarios measure, in the order shown, with whose it is and its label."""
        shared = sums.before.keys() & sums.after.keys()
        for measure in Measure:
            for key in ((measure, side) for side in (None, 0, 1)):
                if key in shared:
                    yield key, *self._named(*key)
        for name in dict.fromkeys(r.name for one in self._rules for r in one.scenario.house_rules):
            yield (Measure.FIRED, name), name, name

    def _named(self, measure: Measure, side: int | None) -> tuple[str | None, str]:
        before, after = self._rules
        if side is not None:
            other = after.scenario.side_names[side ^ pairs.first_side(before, after)]
            name = before.scenario.side_names[side]
            if plain(name) != plain(other):
                name = f"the {('first', 'second')[side]} side"
            return name, f"{measure.capitalize()} of {name}"
        if measure is Measure.BOT_SCORE:
            return self.playtest.bots[0], f"Score of {self.playtest.bots[0]}"
        if measure is Measure.LENGTH:
            counted = dict.fromkeys(f"{each.round_name}s" for each in self._rules)
            return None, f"Length in {' or '.join(counted)}"
        return None, _LABELS[measure]


def _change(sums: Sums, key: Key, of: str | None, label: str) -> MeasureChange:
    measure, before, after = key[0], sums.before[key], sums.after[key]
    total, squares = (after - before) / SCALE, sums.squares[key] / SCALE**2
    low, high = mean_difference(total, squares, sums.seeds, _STEPS.get(measure, 1))
    if measure.is_share:
        low, high = max(low, -1), min(high, 1)
    verdict = Direction.HIGHER if low > 0 else Direction.LOWER if high < 0 else Direction.TOO_CLOSE
    means = (each / (SCALE * sums.seeds) for each in (before, after, after - before))
    was, now, change = means
    return MeasureChange(measure, of, label, was, now, change, low, high, verdict)
