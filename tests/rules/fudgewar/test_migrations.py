import msgspec

from tests.rules.fudgewar.skirmish import Skirmish, soldier
from warroom.rules.fudgewar.book.rolls import adjustments
from warroom.rules.fudgewar.book.state import Rolls, State
from warroom.rules.fudgewar.book.tasks import EndPhase, Stage


def opened(**keys):
    """A state of revision 1 that has these keys, as the present rules read it."""
    fight = Skirmish([soldier("9,9", count=2)], [soldier("9,25")])
    saved = msgspec.json.decode(msgspec.json.encode(fight.state)) | keys
    return msgspec.convert(fight.rules.migrate(saved, 1), State)


def test_the_modifiers_of_an_earlier_save_still_count():
    smoke = {"name": "smoke", "levels": -1, "rolls": "attacks", "side": 0, "figures": []}
    deed = {"name": "a deed", "levels": 2, "rolls": "all rolls", "side": 0, "figures": ["A2"]}
    state = opened(modifiers=[smoke | {"until": None}, deed | {"until": 3}])
    assert adjustments(state, state["A1"], Rolls.ATTACK) == (("smoke", -1),)
    assert adjustments(state, state["A2"], Rolls.MORALE) == (("a deed", 2),)
    assert [each.last for each in state.modifiers] == [None, 3]


def test_a_save_from_the_end_of_a_phase_goes_on_from_its_stage():
    state = opened(tasks=[{"task": "closing", "stage": 1}], checked=["A"], jostled=["M"])
    assert state.tasks == (EndPhase(Stage.RALLIES),)
    assert (state.just_failed, state.passed_by) == (("A",), ("M",))
