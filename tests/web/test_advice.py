"""A bot's answer, as advice to a person."""

import pytest

from warroom.engine.forms import Number, Pick, Spot, Text, options
from warroom.web.api.advice import in_words

ORDER = (
    Pick("action", "Action", options(["hold", "move", "shoot"]), "hold"),
    Spot("to", "To", ""),
    Text("target", "Target", ""),
)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"action": "hold"}, "Hold."),
        ({"action": "shoot", "to": "", "target": "24"}, "Shoot: target Hobelars."),
        ({"action": "move", "to": "34.126,30.998"}, "Move: to 34.1, 31."),
        ({"action": "move", "to": "K12", "target": "the mill"}, "Move: to K12; target the mill."),
    ],
)
def test_advice_names_the_target_and_rounds_the_place(answer, said):
    assert in_words(ORDER, answer, {"24": "Hobelars"}) == said


def test_a_number_keeps_its_label():
    assert in_words((Number("bid", "Bid", 0, 5000, 0),), {"bid": 1200}, {}) == "Bid 1,200."
