"""What a playtest found, with how far it can be trusted."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from warroom.analysis.intervals import Share, interval
from warroom.analysis.odds import Ending, Spread, spread
from warroom.analysis.playtests.tally import Tally
from warroom.engine.ruleset import AnyRules, Muster
from warroom.engine.seats import SIDES

Value = bool | int | float | str


class Contribution(Struct, frozen=True):
    side: str
    name: str
    inflicted: float
    """The enemy's losses that are credited to it, in an average game."""
    lost: float
    """The share of games that it does not see out."""


class Cell(Struct, frozen=True):
    vary: dict[str, Value]
    games: int
    wins: dict[str, int]
    bot_wins: dict[str, int]
    draws: int
    failed: int
    """Games stopped by an error. They are among `games`, and score as draws."""
    win_shares: dict[str, Share]
    scores: dict[str, Share]
    """Each side's, with a draw as a half."""
    bot_scores: dict[str, Share]
    """Empty when one bot plays both sides."""
    verdict: str
    endings: tuple[Ending, ...]
    rounds: Spread | None
    losses: dict[str, Spread]
    read: int
    """The games whose events were read, for `units` and `never_fired`."""
    units: tuple[Contribution, ...]
    never_fired: tuple[str, ...]
    typical: int | None
    """The number of a game with the commonest ending and a middling length."""
    failures: dict[str, int]
    """Each error, with the number of the first game that met it."""


def _scores(names: tuple[str, str], wins: list[int], games: int) -> dict[str, Share]:
    """A draw varies less than a coin, so these intervals err on the wide side."""
    return {
        name: interval(won + (games - sum(wins)) / 2, games)
        for name, won in zip(names, wins, strict=True)
    }


def _verdict(scores: dict[str, Share]) -> str:
    for name, score in scores.items():
        if score.low > 0.5:
            return f"{name} ahead"
    return "too close to tell"


def cell(
    vary: dict[str, Value],
    rules: AnyRules,
    armies: Sequence[Muster],
    bots: tuple[str, str],
    tally: Tally,
) -> Cell:
    """`armies` are as they muster at the start."""
    names, games, finished = rules.scenario.side_names, tally.games, tally.endings.total()
    wins = [sum(n for end, n in tally.endings.items() if end.winner == side) for side in SIDES]
    by_bot = [tally.bot_wins[place] for place in SIDES]
    rivals = bots[0] != bots[1]
    scores, bot_scores = _scores(names, wins, games), _scores(bots, by_bot, games) if rivals else {}
    endings = sorted(tally.endings.items(), key=lambda each: (-each[1], str(each[0])))
    losses = ({lost: n for (of, lost), n in tally.losses.items() if of == side} for side in SIDES)
    rounds = spread(tally.rounds, finished) if finished else None
    typical = [
        (abs(length - rounds.median), number)
        for (outcome, length), number in tally.firsts.items()
        if rounds and outcome == endings[0][0]
    ]
    return Cell(
        vary=vary,
        games=games,
        wins=dict(zip(names, wins, strict=True)),
        bot_wins=dict(zip(bots, by_bot, strict=True)) if rivals else {bots[0]: sum(by_bot)},
        draws=finished - sum(wins),
        failed=games - finished,
        win_shares={names[side]: interval(wins[side], games) for side in SIDES},
        scores=scores,
        bot_scores=bot_scores,
        verdict=_verdict(bot_scores or scores),
        endings=tuple(
            Ending(None if end.winner is None else names[end.winner], end.reason, times / games)
            for end, times in endings
        ),
        rounds=rounds,
        losses={n: spread(each, finished) for n, each in zip(names, losses, strict=True) if each},
        read=tally.read,
        units=tuple(_contributions(armies, tally)) if tally.read else (),
        never_fired=tuple(kind for kind in rules.event_kinds if kind not in tally.kinds),
        typical=min(typical)[1] if typical else None,
        failures=dict(sorted(tally.failures.items())),
    )


def _contributions(armies: Sequence[Muster], tally: Tally) -> Iterator[Contribution]:
    for side, army in enumerate(armies):
        if army.ids:  # It fights whole, so it is lost when the battle is.
            beaten = sum(n for end, n in tally.endings.items() if end.winner == 1 - side)
            inflicted = sum(tally.inflicted[each] for each in army.ids) / 100
            yield Contribution(army.name, army.name, inflicted / tally.read, beaten / tally.games)
            continue
        namesakes, met = Counter(unit.name for unit in army.units), Counter[str]()
        for place, unit in enumerate(army.units):
            met[unit.name] += 1
            name = f"{unit.name} {met[unit.name]}" if namesakes[unit.name] > 1 else unit.name
            inflicted = sum(tally.inflicted[each] for each in unit.ids) / 100
            fallen = tally.fallen[side, place]
            yield Contribution(army.name, name, inflicted / tally.read, fallen / tally.read)
