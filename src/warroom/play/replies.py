"""The ways in which an open question gets its answer: from a person, the dice or a bot."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from warroom.armies.characters.party import whose_dice
from warroom.engine.acts import Act
from warroom.engine.choices import Bot
from warroom.engine.errors import Malformed
from warroom.engine.forms import Filled, Value, Values, fill
from warroom.engine.plans.model import Plan
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import SIDES, Seat
from warroom.play.entries import Answer, By
from warroom.play.planning import Planner
from warroom.play.plans.commands import Commands, told
from warroom.play.players import POSTED, Players
from warroom.play.position import Position
from warroom.play.questions import Chance, Fallen, Pending
from warroom.play.record import Record
from warroom.text.parsing import plain

Replier = Callable[[Pending], Answer | None]
"""Gives a question's answer, or None to leave it open."""


def rolled(pending: Pending, seed: int, attempt: int = 0) -> Answer:
    """Dice follow from the seed, the game's time and the key, so no undo or edit changes them."""
    assert isinstance(pending.about, Chance)
    rng = Random(f"{seed}/{pending.clock}/{pending.key}/{attempt}")
    return replace(_thrown(pending, pending.about.throw(rng), By.DICE), attempt=attempt)


def typed(pending: Pending, value: object, seed: int) -> Answer:
    """A person's answer. Raises `Refused` if it cannot be read or the rules forbid it."""
    about = pending.about
    if not isinstance(about, Chance):
        filled = fill(about.form(), value)
        about.read(filled)
        return _chosen(pending, filled.values, By.PERSON)
    if isinstance(value, Mapping) and value.keys() <= {"dice"}:
        value = value.get("dice")
    if value is None or (isinstance(value, str) and plain(value) in ("", "roll")):
        return rolled(pending, seed)
    return thrown(pending, value)


def thrown(pending: Pending, value: object) -> Answer:
    """Real dice, as a person gives them."""
    assert isinstance(pending.about, Chance)
    try:
        return _thrown(pending, pending.about.read(value), By.PERSON)
    except ValueError as error:
        raise Malformed(str(error), "dice") from None


def dice_of_an_act(act: Act[Any], filled: Filled, seed: int) -> Replier:
    """They are rolled at once, unless the act's form has them typed in."""

    def reply(pending: Pending) -> Answer:
        field = act.typed_dice.get(pending.key, "")
        try:
            return replace(typed(pending, filled.values.get(field), seed), follows=True)
        except Malformed as error:
            raise Malformed(str(error), field) from None

    return reply


def characters_dice(seed: int) -> Replier:
    """Rolls for the characters, as a game that was played without them has not."""
    return lambda asked: (
        replace(rolled(asked, seed), follows=True) if whose_dice(asked.key) else None
    )


def by_bot(
    pending: Pending, bot: Bot, seed: int, rules: AnyRules, state: object, commands: Commands
) -> Answer:
    """A question asked again has a new id, so the bot chooses afresh after an undo."""
    if isinstance(about := pending.about, Chance):
        return rolled(pending, seed)
    rng = Random(f"{seed}/bot/{pending.id}")
    if not isinstance(bot, Planner):
        if pending.seat.side in SIDES:
            bot = told(bot, commands[pending.seat.side].given)
        return _chosen(pending, about.write(bot.choose(about, rng)), By.BOT)
    position = Position.seen(rules, state, pending.before, None, pending.seat, commands)
    advice = bot.plan(about, position, rng)
    answer = _chosen(pending, about.write(advice.answer), By.BOT)
    return replace(
        answer, reason=advice.reason, public_reason=advice.public_reason, review=advice.review
    )


def _thrown(pending: Pending, fallen: Fallen, by: By) -> Answer:
    value, faces = fallen
    luck = _luck(pending, value)
    return Answer(pending.clock, pending.key, pending.kind, pending.seat, value, by, faces, luck)


def _luck(pending: Pending, value: object) -> float | None:
    """How lucky a throw was; None if the value is no throw of these dice.

    It is judged by the question as asked now: a playtest notes no luck, and an edit may change it.
    """
    about = pending.about
    if isinstance(about, Chance) and isinstance(value, int) and about.fits(value):
        return about.luck(value)
    return None


def _chosen(pending: Pending, values: Values, by: By) -> Answer:
    value: dict[str, Value] = dict(values)
    return Answer(pending.clock, pending.key, pending.kind, pending.seat, value, by)


@dataclass
class Autopilot:
    """Answers what it has been left to answer. A bot also rolls its side's dice.

    `dice` and `routine` hold seats and players' ids. No bot answers for a player.
    """

    seed: int
    ask: Callable[[Pending, Bot], Answer]
    bots: Mapping[Seat, Bot]
    dice: Collection[str]
    routine: Collection[str]
    totals: Iterator[object]
    follows: bool
    """Whether its first answer is part of the step before. The later ones always are."""
    players: Players
    record: Record

    def __call__(self, pending: Pending) -> Answer | None:
        while given := self._answer(put := self.players.put(pending, self.record)):
            if answer := self.players.take(pending, put, given, self.record):
                answer, self.follows = replace(answer, follows=self.follows), True
                return answer
        return None

    def _answer(self, pending: Pending) -> Answer | None:
        about, holder = pending.about, pending.player or pending.seat
        bot = None if pending.player else self.bots.get(pending.seat)
        if isinstance(about, Chance):
            ours = (bot or holder in self.dice) and not pending.players_own_dice
            return typed(pending, next(self.totals, None), self.seed) if ours else None
        if holder == POSTED and (postures := self.record.postures(pending.seat.side)):
            rng = Random(f"{self.seed}/postures/{pending.id}")
            planned = about.follow(Plan(POSTED, postures.groups), rng)
            return _chosen(pending, about.write(planned), By.PERSON)
        if bot:
            return self.ask(pending, bot)
        if holder in self.routine and (standing := about.standing()) is not None:
            return _chosen(pending, about.write(standing), By.PERSON)
        return None


def given_again(answers: Collection[Answer]) -> Replier:
    """Gives earlier answers to the same questions; the table drops those that no longer fit."""
    earlier = {(answer.clock, answer.key): answer for answer in answers}

    def reply(pending: Pending) -> Answer | None:
        answer = earlier.pop((pending.clock, pending.key), None)
        if answer is None:
            return None
        return replace(answer, follows=True, luck=_luck(pending, answer.value))

    return reply
