import pytest

from tests.rules.fudgewar.skirmish import Skirmish, move, soldier
from warroom.engine.board import INCH
from warroom.engine.previews import Gesture

PLACE = (20 * INCH, 5 * INCH)


def deploying():
    fight = Skirmish([soldier("9,9"), soldier(count=2)], [soldier("9,25")])
    fight.state = fight.rules.start()
    return fight


def moving():
    red = [soldier("9,9"), soldier("12,9", count=2)]
    return Skirmish(red, [soldier("9,25")]).play(move("A", "9,15"))


def shooting():
    red = [soldier("9,9", equipment=[]), soldier("12,9", count=2)]
    return Skirmish(red, [soldier("9,25")]).shooting()


@pytest.mark.parametrize(
    ("fight", "why", "ending"),
    [
        (deploying, "The scenario has placed Red 1 (A).", "Ready"),
        (moving, "Red 1 (A) has used its move.", "End movement"),
        (shooting, "Red 1 (A) has nothing to shoot with.", "Hold fire: all"),
    ],
)
def test_pointing_at_a_place_never_ends_a_phase_and_says_why_a_figure_cannot_act(
    fight, why, ending
):
    choice = fight().choice()
    for units, said in ((("A",), why), (("M",), "is not yours"), ((), "Select the units")):
        preview = choice.preview(Gesture(units, PLACE))
        assert not preview.proposals
        assert said in preview.refusal
    assert choice.preview(Gesture(("A",))).proposals[0].label == ending


def test_the_only_figure_that_can_move_need_not_be_selected():
    choice = Skirmish([soldier("18,5")], [soldier("9,25")]).choice()
    (proposal,) = choice.preview(Gesture((), PLACE)).proposals
    assert proposal.values == {"action": "move", "units": ("A",), "to": "20,5"}
