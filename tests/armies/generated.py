"""Armies for tests, and a quick way to fight them."""

from hypothesis import strategies as st

from warroom.analysis.playtests.games import Game
from warroom.armies.hooks import FieldsArmies
from warroom.armies.model import Armour, Condition, Kind, Quality
from warroom.bots import opponents
from warroom.play.registry import read_scenario, rule_set, rule_set_ids, rules_for

FIELDING = [each for each in rule_set_ids() if issubclass(rule_set(each), FieldsArmies)]


def words(kind):
    return st.sampled_from([each.value for each in kind])


@st.composite
def armies(draw):
    """From 5 people to 500,000, in one regiment to fifty."""
    people = draw(st.sampled_from([5, 40, 700, 12_000, 500_000]))
    count = draw(st.sampled_from([1, 1, 2, 3, 5, 8, 50]).filter(lambda each: each <= people))
    traits = st.fixed_dictionaries(
        {"kind": words(Kind), "quality": words(Quality)},
        optional={
            "armour": words(Armour),
            "condition": words(Condition),
            "worth": st.sampled_from([0.5, 5, 300]),
            "flies": st.booleans(),
            "fearsome": st.booleans(),
        },
    )
    sizes = st.integers(max(1, people // count // 2), people // count)
    return [{"name": f"Regiment {n}", "troops": draw(sizes), **draw(traits)} for n in range(count)]


def battle_of(rules, first, second, **keys):
    sides = [{"name": "Valmark", "army": first}, {"name": "Sarn", "army": second}]
    return read_scenario({"rules": rules, "sides": sides, **keys})


def fought(scenario, seed=1):
    """The rules, the last state and the outcome, with `drill` on both sides."""
    game = Game(rules_for(scenario), opponents.pair("drill"), str(seed))
    outcome = game.play()
    return game.rules, game.state, outcome
