"""One game of a playtest. Its number and the seed settle it, wherever it is played."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from warroom.engine.acts import Act
from warroom.engine.choices import Bot, Choice
from warroom.engine.dice import Dice
from warroom.engine.events import Outcome
from warroom.engine.facts import Told
from warroom.engine.forms import Filled
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import SIDES, Seat, Side
from warroom.engine.simulation import QuickTable
from warroom.play import retreat
from warroom.play.entries import Answer, By, Edit, Entry, Kind
from warroom.play.planning import Planner
from warroom.play.plans import commands
from warroom.play.position import Position
from warroom.text.wording import Words

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V", int, str)

MOST_BEATS = 1_000_000


@lru_cache(maxsize=8)
def _opening(rules: AnyRules) -> Any:
    """States are frozen, so games share their first. Mustering can take longer than a battle."""
    return rules.start()


class Game(QuickTable):
    """The dice have a stream apart from the bots', so two games of one seed share their luck.

    `listen` hears the rules, unworded, and `watch` is given the state after each beat. With `keep`,
    `steps` can be given to `Battle.retell`.
    """

    def __init__(self, rules: AnyRules, bots: Sequence[Bot], seed: str) -> None:
        self._commands = commands.stated(rules)
        told = [commands.told(b, each.given) for b, each in zip(bots, self._commands, strict=False)]
        super().__init__(Random(f"{seed}/dice"), told)
        self.rules, self.state, self.keep = rules, _opening(rules), False
        self.listen: Callable[[Told], None] | None = None
        self.watch: Callable[[Any], None] | None = None
        self.steps: list[Entry] = []
        self.fired = Counter[str]()
        """How often each house rule has counted, by its name."""
        self._seed, self._bot_rng = seed, Random(f"{seed}/bots")
        self._planned = any(isinstance(bot, Planner) for bot in bots)
        self._noting = False
        self._conceded: Outcome | None = None
        self._clock = ""
        self._answers: list[Answer] = []
        self._totals: dict[str, int] = {}

    def play(self) -> Outcome:
        rules, self._noting = self.rules, self.keep or self._planned
        for _ in range(MOST_BEATS):
            if outcome := rules.outcome(self.state) or (self._planned and self._retreats()):
                return outcome
            if self._noting:
                self._clock, self._answers = rules.clock(self.state).key, []
            self.state = rules.beat(self.state, self)
            if self.watch:
                self.watch(self.state)
            if self.keep:
                self.steps += self._answers
        raise RuntimeError(f"The battle has not ended after {MOST_BEATS:,} beats.")

    def _retreats(self) -> Outcome | None:
        retreat.weigh(self, {Seat.of(side): self.bots[side] for side in SIDES})
        return self._conceded or self.rules.outcome(self.state)

    def retreat_seed(self, seat: Seat) -> str | None:
        over = self._conceded or self.rules.outcome(self.state)
        return None if over else f"{self._seed}/{self._clock}/{seat.side}"

    def retreat(self, seat: Seat, act: Act[Any]) -> None:
        self.steps.append(Edit(0, seat, act.key, {}))
        if isinstance(after := act.apply(Filled({}), self), Outcome):
            self._conceded = after
        else:
            self.state = self.rules.settle(after, self)

    def _fell(self, key: str, side: Side | None, value: V) -> V:
        if self._noting:
            self._answers.append(Answer(self._clock, key, Kind.DICE, Seat.of(side), value, By.DICE))
        return value

    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        total = self._totals[key] = dice.total(self.rng)
        return self._fell(key, side, total) if self._noting else total

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        return self.roll(key, dice, side, prompt) in passes

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        return count and self._fell(key, side, super().pool(key, count, die, hits, side, prompt))

    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        return self._fell(key, side, super().draw(key, bag, side, prompt))

    def choose(self, choice: Choice[T]) -> T:
        answer = self._decision(choice)
        return self._noted(choice, answer) if self._noting else answer

    def sealed(self, first: Choice[T], second: Choice[U]) -> tuple[T, U]:
        one, other = self._decision(first), self._decision(second)
        if self._noting:
            return self._noted(first, one), self._noted(second, other)
        return one, other

    def _decision(self, choice: Choice[T]) -> T:
        self.decisions += 1
        if choice.side is None:
            return choice.drill(self._bot_rng)
        bot = self.bots[choice.side]
        if self._planned and isinstance(bot, Planner):
            return self._searched(bot, choice, choice.side)
        return bot.choose(choice, self._bot_rng)

    def _searched(self, bot: Planner, choice: Choice[T], side: Side) -> T:
        seat, (first, second) = Seat.of(side), self._commands
        known = Position.seen(self.rules, self.state, self._answers, None, seat, self._commands)
        advice = bot.plan(choice, known, self._bot_rng)
        if review := advice.review:
            self._commands = (
                (first, second.after(review)) if side else (first.after(review), second)
            )
        return advice.answer

    def _noted(self, choice: Choice[Any], answer: T) -> T:
        asked = self._clock, choice.key, Kind.CHOICE, Seat.of(choice.side)
        values = dict(choice.write(answer))
        self._answers.append(Answer(*asked, values, By.BOT, secret=choice.secret))
        return answer

    def tell(self, event: Told) -> None:
        if self.listen:
            self.listen(event)

    def applied(self, terms: Iterable[tuple[str, int]]) -> None:
        counted: tuple[str, ...] = ()
        for term in terms:
            if type(term) is HouseTerm and (rule := term[0]) not in counted:
                self.fired[rule] = self.fired.get(rule, 0) + 1
                counted += (rule,)

    def thrown(self, key: str) -> int:
        return self._totals[key]
