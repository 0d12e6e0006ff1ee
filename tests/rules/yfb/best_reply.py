"""The exact best reply to `general`, over every answer that the forms allow."""

from functools import cache
from itertools import product

from tests.rules.yfb.armies import scenario
from warroom.bots.endgame import endgame
from warroom.engine import forms
from warroom.engine.errors import Illegal
from warroom.engine.simulation import QuickTable
from warroom.play.registry import rules_for


def small_battle(spells, might=3, magic=2, strategy=2):
    """Morale is so low that troops flee in most rounds."""
    side = {"might": might, "magic": magic, "strategy": strategy, "morale": 0.5}
    return rules_for(scenario(side, side, options={"intelligence": "open", "spells": spells}))


def _values(field):
    if isinstance(field, forms.Pick):
        return [option.value for option in field.options]
    if isinstance(field, forms.Number):
        return range(field.low, field.high + 1)
    if isinstance(field, forms.Halves):
        return [halves / 2 for halves in range(round(2 * field.high) + 1)]
    return False, True


def legal_answers(choice):
    form = choice.form()
    for values in product(*map(_values, form)):
        try:
            yield choice.read(forms.Filled({f.name: v for f, v in zip(form, values, strict=True)}))
        except Illegal:
            continue


class _Given(QuickTable):
    def __init__(self, answers):
        self.answers, self.asked = answers, {}

    def choose(self, choice):
        self.asked[choice.side] = choice
        return self.answers[choice.side] if self.answers else next(legal_answers(choice))


def best_reply(rules, side):
    """What a side can expect at best against `general`, from -1 to 1, and the positions seen."""

    @cache
    def value(state):
        if outcome := rules.outcome(state):
            return 0 if outcome.winner is None else 1 if outcome.winner == side else -1
        rules.beat(state, probe := _Given({}))
        theirs = endgame(rules).mix(state, 1 - side)[1] if 1 - side in probe.asked else {None: 1}
        return max(
            sum(
                chance * value(rules.beat(state, _Given({side: ours, 1 - side: answer})))
                for answer, chance in theirs.items()
            )
            for ours in (legal_answers(probe.asked[side]) if side in probe.asked else [None])
        )

    return value(rules.start()), value.cache_info().currsize
