"""Any armies, any options, any legal play."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.yfb.armies import scenario
from warroom.engine.facts import worded
from warroom.engine.simulation import QuickTable
from warroom.play.registry import rules_for
from warroom.rules.yfb.book import might

points = st.integers(0, 30).map(lambda halves: halves / 2)
sides = st.builds(
    lambda arms, **more: {"units": arms, **more},
    st.lists(
        st.fixed_dictionaries(
            {"troops": st.integers(1, 900), "arm": st.sampled_from(["melee", "missile", "aerial"])}
        ),
        min_size=1,
        max_size=3,
    ),
    **dict.fromkeys(("magic", "morale", "fear", "produces", "engines"), points),
    strategy=st.integers(0, 20),
    stores=st.integers(0, 100),
    born_foragers=st.booleans(),
    circumstances=st.lists(st.sampled_from(["ambush", "night"]), unique=True),
)
options = st.fixed_dictionaries(
    {"intelligence": st.sampled_from(["hidden", "open"]), "spells": st.booleans()}
)
sieges = st.none() | st.fixed_dictionaries(
    {
        "cpd": st.integers(5, 9),
        "relief": st.integers(1, 12),
        "garrison": st.sampled_from(["Red", "Blue"]),
    }
)


class Fickle(QuickTable):
    """Answers by drill, at random or from the candidates, and checks that the form agrees."""

    def choose(self, choice):
        rng = self.rng
        answer = rng.choice(
            [choice.drill(rng), choice.random(rng), rng.choice(choice.candidates())]
        )
        assert choice.accept(choice.write(answer)) == answer
        if (standing := choice.standing()) is not None:
            assert choice.accept({}) == standing
        return answer

    def tell(self, event):
        assert worded(event).kind == event.kind


@pytest.mark.slow
@given(sides, sides, options, sieges, st.integers(0, 99))
def test_play_ends_overspends_nothing_and_can_be_imagined(red, blue, options, siege, seed):
    rules, rng = rules_for(scenario(red, blue, options=options, siege=siege)), Random(seed)
    state, clocks = rules.start(), set()
    while not state.outcome:
        assert rules.clock(state).key not in clocks
        clocks.add(rules.clock(state).key)
        for side in (0, 1, None):
            known = rules.known(state, side)
            twin = rules.imagine(known, side, rng)
            assert rules.known(twin, side) == known
            rules.beat(twin, QuickTable(rng))
        before, state = state, rules.beat(state, Fickle(rng))
        rules.picture(state), rules.muster(state), rules.acts(state, None)
        assert -1 <= rules.advantage(state) <= 1
        for old, army in zip(before.armies, state.armies, strict=True):
            assert min(army.might, army.magic, army.strategy, army.missile, army.aerial) >= 0
            assert army.missile + army.aerial <= army.might
            assert army.full_might - old.full_might in ((0, 4) if old.casting else (0,))
            listed = sum(by for _, by in might.modifiers(state, army.side))
            assert might.before_bids(state, army.side) == army.might + listed


class OwnLuck(QuickTable):
    """Each army answers at random from a stream of its own, whichever side it is."""

    def __init__(self, seeds):
        super().__init__(Random(0))
        self.streams = [Random(seed) for seed in seeds]

    def choose(self, choice):
        return choice.random(self.streams[choice.side])


def test_neither_army_gains_by_being_named_first():
    red = {"might": 7, "magic": 14, "strategy": 9, "morale": 3, "missile": 2, "stores": 20}
    blue = {"might": 6, "magic": 16, "strategy": 7, "morale": 4, "aerial": 2, "stores": 15}

    def losses(order, seed, garrison):
        siege = {"cpd": 5, "relief": 8, "garrison": garrison} if seed % 4 == 0 else None
        rules = rules_for(scenario(*(red, blue)[::order], options={"spells": True}, siege=siege))
        state, table = rules.start(), OwnLuck((seed, seed + 1000)[::order])
        while not state.outcome:
            state = rules.beat(state, table)
        return [(army.dead, army.fled, army.deserted) for army in state.armies][::order]

    for seed in range(60):
        assert losses(1, seed, "Blue") == losses(-1, seed, "Red")
