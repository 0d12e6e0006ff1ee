"""A table with set dice and answers, and short ways to set up and step a battle."""

from warroom.engine.facts import worded
from warroom.engine.table import Table
from warroom.play.battle import Battle
from warroom.play.registry import read_scenario


class Scripted(Table):
    """Gives `script` in order: a total for a roll or check, hits for a pool, a token for a draw,
    and a form's values for a choice. It keeps the keys `asked` and the `events` told."""

    def __init__(self, *script):
        self.script, self.asked, self.events, self.totals = list(script), [], [], {}

    def _next(self, key):
        assert self.script, f"The script has nothing left for {key}."
        self.asked.append(key)
        return self.script.pop(0)

    def roll(self, key, dice, side, prompt):
        total = self.totals[key] = self._next(key)
        assert dice.lowest <= total <= dice.highest, f"{key}: {dice} cannot show {total}."
        return total

    def check(self, key, dice, passes, side, prompt):
        return self.roll(key, dice, side, prompt) in passes

    def pool(self, key, count, die, hits, side, prompt):
        scored = self._next(key) if count else 0
        assert 0 <= scored <= count, f"{key}: {count} dice cannot score {scored} hits."
        return scored

    def draw(self, key, bag, side, prompt):
        token = self._next(key)
        assert bag.get(token), f"{key}: {token} is not in {bag}."
        return token

    def choose(self, choice):
        return choice.accept(self._next(choice.key))

    def tell(self, event):
        if told := worded(event):
            self.events.append(told)

    def thrown(self, key):
        return self.totals[key]

    @property
    def story(self):
        return "\n".join(event.text for event in self.events)


def battle_of(data, seed=1):
    return Battle(read_scenario(data), seed=seed)


def give(battle, *answers):
    """Answers the first open question with each value in turn."""
    for answer in answers:
        battle.answer("gm", battle.questions()[0].id, answer)
    return battle
