"""A solo battle beside real miniatures, answered through its questions alone."""

from random import Random

import warroom
from warroom.engine.forms import Pick
from warroom.engine.seats import Seat
from warroom.play.entries import Kind

EXAMPLES = "kitchen-table", "toy-box"


class Solo:
    def __init__(self, scenario, bot="side2", seed=1):
        scenario = warroom.load(scenario) if isinstance(scenario, str) else scenario
        self.battle = warroom.Battle(scenario, seed)
        self.battle.oppose(bot)
        self.bot, self.player = Seat(bot), Seat.SIDE1 if bot == "side2" else Seat.SIDE2

    @property
    def question(self):
        """The next one that is not for dice."""
        self.battle.play_on(dice=[*Seat])
        return next(iter(self.battle.questions()), None)

    def say(self, *values):
        for value in values:
            self.battle.answer("gm", self.question.id, value)
        return self

    def offered(self):
        field = self.question.form[0]
        return [each.value for each in field.options] if isinstance(field, Pick) else []

    def idle(self):
        """The player stands still, and says that every order is done and nothing is in reach."""
        quiet = [each for each in ("done", "none", "no", "more", "hold") if each in self.offered()]
        if self.question.key.endswith("/range"):
            return self.say({"distance": "10"})
        return self.say(quiet[0] if quiet else {})

    def until(self, words, most=300):
        for _ in range(most):
            if words in self.question.prompt:
                return self
            self.idle()
        raise AssertionError(f"Nothing said {words!r}.")

    def at_random(self, seed, most=3000):
        """Yields each question, and answers it with no regard for what was said before."""
        rng = Random(seed)
        for _ in range(most):
            if (question := self.question) is None:
                return
            yield question
            choice = self.battle._play.table.open[0].about
            assert question.kind is not Kind.DICE
            self.say(choice.write(choice.random(rng)))
        raise AssertionError("The battle did not end.")

    def log(self, seat=None):
        return [each.event.text for each in self.battle.log(seat or self.player)]
