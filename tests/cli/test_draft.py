import pytest
from hypothesis import given
from hypothesis import strategies as st

from warroom.cli.play.draft import Draft
from warroom.engine.errors import Refused
from warroom.engine.forms import Flag, Halves, Number, Option, Pick, Several, Spot, Text, options

ORDER = (
    Several("units", "Units", options(["R1", "R2", "R3"])),
    Pick("action", "Action", options(["move", "charge", "brace", "hold and shoot"])),
    Spot("at", "Place", when=("action", ("move", "charge"))),
    Flag("run", "At a run", when=("action", ("move",))),
)
DEED = (
    Pick("side", "For", (Option("side1", "Margrave's Host"), Option("side2", "River Reeves"))),
    Text("who", "Who did it", "", ("Tamsin Rook",)),
    Text("what", "What they did", "a deed"),
    Number("bonus", "Bonus", -3, 3, 1),
)
BID = (Number("strategy", "Strategy", 0, 5, 0), Halves("magic", "Magic spent", 0, 3, 0))


def filled(form, *lines):
    draft = Draft(form)
    for line in lines:
        assert draft.field
        draft.take(line)
    assert draft.field is None
    return tuple(draft.values.values())


@pytest.mark.parametrize(
    ("form", "lines", "values"),
    [
        (ORDER, ["R1 charge F7"], (("R1",), "charge", "F7")),
        (ORDER, ["r1", "CHARGE", "F7"], (("R1",), "charge", "F7")),
        (ORDER, ["R1, R3 hold and shoot"], (("R1", "R3"), "hold and shoot")),
        (ORDER, ["R1,R2 br"], (("R1", "R2"), "brace")),
        (ORDER, ["all move 12, 30 yes"], (("R1", "R2", "R3"), "move", "12, 30", True)),
        (ORDER, ["2", "move 12 30"], (("R2",), "move", "12 30", False)),
        (ORDER, ["R1 charge", "F7"], (("R1",), "charge", "F7")),
        (
            DEED,
            ["reeves Tamsin Rook held the ford +2"],
            ("side2", "Tamsin Rook", "held the ford", 2),
        ),
        (
            DEED,
            ['Margrave\'s Host "Old Tom" "slew 3 ogres"'],
            ("side1", "Old Tom", "slew 3 ogres", 1),
        ),
        (DEED, ["1", "Old Tom", "slew 3 ogres", ""], ("side1", "Old Tom", "slew 3 ogres", 1)),
        (DEED, ["bonus=3", "2"], ("side2", "", "a deed", 3)),
        (BID, ["2", "1+"], (2, 1.5)),
        (BID, ["- 2"], (0, 2)),
        (BID, ["3 ."], (3, 0)),
        (BID, ["magic spent 2"], (0, 2)),
        (BID, ["", ""], (0, 0)),
    ],
)
def test_a_form_reads_the_same_on_one_line_or_field_by_field(form, lines, values):
    assert filled(form, *lines) == values


def test_a_field_that_leaves_no_choice_need_not_be_typed():
    form = (Pick("unit", "Unit", options(["R1"])), *ORDER[1:])
    assert filled(form, "charge F7") == filled(form, "R1 charge F7") == ("R1", "charge", "F7")


def test_the_only_option_may_be_typed_in_a_field_that_depends_on_another():
    target = Pick("target", "Target", options(["B1"]), when=("action", ("charge",)))
    form = (ORDER[1], target, ORDER[2])
    assert filled(form, "charge B1 F7") == filled(form, "charge F7") == ("charge", "B1", "F7")


def test_options_that_are_numbers_are_not_picked_by_position():
    assert filled((Pick("stands", "Stands", options(["3", "1"])),), "1") == ("1",)


@pytest.mark.parametrize(
    ("form", "line", "why"),
    [
        (BID, "9 0", "from 0 to 5"),
        (BID, "1 1 1", "more than is asked"),
        (ORDER, "R1 chrage F7", 'Did you mean "Charge"'),
        (ORDER, "R1 brace at=F7", "more than is asked"),
        (DEED, "", "For is needed"),
    ],
)
def test_a_line_that_cannot_be_used_whole_changes_nothing(form, line, why):
    draft = Draft(form)
    with pytest.raises(Refused, match=why):
        draft.take(line)
    assert draft.values == {}


WORDS = st.sampled_from(
    [
        *["R1", "move", ",", '"', "=", "-", ".", "2", "²", "all", "at=", "units=", 'who="', "12,"],
        "9" * 5000,
    ]
)


@given(st.sampled_from([ORDER, DEED, BID]), st.lists(WORDS | st.text(max_size=4), max_size=5))
def test_any_line_is_either_taken_or_refused(form, words):
    draft = Draft(form)
    try:
        draft.take(" ".join(words).strip())
    except Refused:
        assert draft.values == {}
    assert draft.values.keys() <= {field.name for field in form}


def test_a_named_value_may_belong_to_an_action_that_is_not_the_default():
    form = (Pick("action", "Action", options(["done", "charge"]), "done"), ORDER[2])
    assert filled(form, "charge at=F7") == ("charge", "F7")


FIGURES = options(["A1", "A2", "A3"])


@pytest.mark.parametrize(
    ("second", "line", "values"),
    [
        (Pick("target", "Target", FIGURES), "A1 A3", (("A1",), "A3")),
        (Several("ring", "Ring", FIGURES), "A1 A2,A3", (("A1",), ("A2", "A3"))),
    ],
)
def test_a_list_leaves_the_next_field_its_own_words(second, line, values):
    assert filled((Several("units", "Units", FIGURES), second), line) == values


def test_a_distance_leaves_the_cover_to_the_next_field():
    form = (
        Text("distance", "Distance"),
        Pick("cover", "Cover", options(["none", "light"]), "none"),
    )
    assert filled(form, "4 light") == ("4", "light")
