import pytest

from warroom.files import scenarios

ARMIES = {"fudge": "training: Fair", "yfb": "might: 3"}


@pytest.mark.parametrize("rules", ARMIES)
@pytest.mark.parametrize(("word", "besieged"), [("true", True), ("Yes", True), ("no", False)])
def test_a_siege_may_be_asked_for_with_a_plain_yes_or_no(rules, word, besieged):
    sides = ", ".join(f"{{name: {name}, {ARMIES[rules]}}}" for name in ("Red", "Blue"))
    scenario = scenarios.parse(f"rules: {rules}\nsiege: {word}\nsides: [{sides}]", "test.yaml")
    assert (scenario.siege is not None) == besieged
