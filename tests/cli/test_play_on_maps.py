from random import Random

import pytest

from warroom.cli.play.verbs import VERBS
from warroom.library.store import Library


@pytest.fixture
def field(tmp_path):
    """Two units of the same foot, five cells apart. Red's acts first."""
    path = tmp_path / "field.yaml"
    path.write_text(FIELD)
    return path


FIELD = """\
rules: grid
map:
  rows: ["........", "........", "........", "........", "........", "........", "........"]
sides:
  - name: Red
    units: [{name: Pikes, type: spearmen, strength: 100, at: C6, facing: north}]
  - name: Blue
    units: [{name: Levy, type: spearmen, strength: 100, at: C1, facing: south}]
"""


def stored():
    with Library() as library:
        return library.open(1)


def place(unit):
    battle = stored()
    at = next(each.at for each in battle.view().picture.counters if each.id == unit)
    return battle.board.layout.spot(at)


def first_to_act(warroom, field, *typing):
    return warroom("play", field, "--no-auto", typing=["20", "1", *typing])


def test_an_order_is_typed_whole(warroom, field):
    first_to_act(warroom, field, "move D4")
    assert place("1") == "D4"


def test_a_place_lists_what_can_be_done_there_and_a_key_does_it(warroom, field):
    listed = first_to_act(warroom, field, "D4")
    assert ("a Move to D4" in listed.prose, place("1")) == (True, "C6")
    warroom("play", 1, typing=["D4", "a"])
    assert place("1") == "D4"


def test_a_target_is_weighed_before_it_is_charged(warroom, field):
    weighed = first_to_act(warroom, field, "2").prose.split("Action: 2")[1]
    assert "Charge" in weighed
    assert "%" in weighed
    assert place("1") == "C6"


@pytest.mark.slow
def test_an_order_typed_in_place_of_a_yes_is_the_one_that_is_given(terminal, warroom, field):
    first_to_act(warroom, field)
    screen = terminal("play", 1, NO_COLOR="1")
    screen.answer("Action: ", "charge 2\n")
    screen.answer("Go ahead? [yes]: ", "move D4\n")
    screen.expect("Levy at C1")
    assert place("1") == "D4"


def test_a_map_that_has_not_changed_is_drawn_again_only_when_asked(warroom, field):
    first_to_act(warroom, field)
    shown = warroom("play", 1, typing=["cancel", "", "map"]).out.split("Action: ")
    drawn = ["●2↓" in each for each in shown]
    assert (drawn[0], drawn[-1], sum(drawn)) == (True, True, 2)
    assert "`/help`" in "".join(shown)


def test_a_refusal_says_why(warroom, field):
    assert "no ranged weapon" in first_to_act(warroom, field, "shoot 2").prose


def test_look_shows_a_unit_by_name_or_id(warroom, field):
    assert first_to_act(warroom, field, "look levy", "look 2").out.count("● 2 Levy") == 2


def test_the_gm_puts_a_unit_elsewhere(warroom, field):
    first_to_act(warroom, field, "place 2 H3")
    assert place("2") == "H3"


def test_a_standing_order_runs_without_being_asked_again(warroom, field):
    field.write_text(FIELD.replace('"........"', f'"{"." * 26}"').replace("C1", "Z1"))
    first_to_act(warroom, field, "order 1 advance 1 C3")
    assert place("1") == "C3"


def test_a_hint_is_shown_and_can_be_taken(warroom, field):
    shown = first_to_act(warroom, field, "hint drill")
    assert ("Action: " in shown.out, stored().questions()[0].seat) == (True, "side1")
    before = stored().questions()[0].id
    warroom("play", 1, typing=["hint take"])
    assert stored().questions()[0].id != before


def test_a_squad_is_selected_by_its_letter(warroom):
    played = warroom("play", "orchard", "--gm", typing=["B 12,5", "1"])
    assert "Deploy here" in played.out
    assert {place(f"B{figure}").split(",")[1] for figure in range(1, 6)} == {"5"}


def test_a_brigade_is_selected_and_sent_across_a_measured_table(warroom):
    typing = ["The Escort", "A1,A2,A3", "48,55", "1", "2"]
    played = warroom("play", "barrow-gap", "--no-auto", typing=typing)
    assert "+ reach" in played.out
    assert [place(unit) for unit in ("A1", "A2")] == ["48,55", "60,55"]


@pytest.mark.slow
@pytest.mark.parametrize("example", ["ford", "highmere", "hexford", "barrow-gap", "toy-box"])
def test_no_line_typed_at_any_prompt_breaks_play(warroom, example):
    slow = {"odds", "hint", "finish", "quit", "run", "auto", "bots", "call", "order", "act"}
    verbs = [verb.name for verb in VERBS if verb.name not in slow]
    words = ["", "", "1", "2", "a", "A1", "B1", "F7", "30,40", "ne", ".", "-", '"', "all", "=", "²"]
    rng = Random(example)
    typing = [
        " ".join([rng.choice(rng.choice([verbs, words])), *rng.sample(words, rng.randrange(3))])
        for _ in range(60)
    ]
    assert warroom("play", example, "--seed", 1, typing=typing).status == 0


def test_a_named_value_picks_the_one_edit_that_has_it(warroom, field):
    first_to_act(warroom, field, "edit 1 strength=60")
    assert stored().muster()[0].units[0].stats["strength"] == 60


@pytest.mark.parametrize(("order", "cell"), [("charge 2 D2", "D2"), ("shoot 2 C5", "C5")])
def test_an_order_names_a_target_by_number_and_then_a_cell(warroom, field, order, cell):
    field.write_text(FIELD.replace("type: spearmen", "type: archers", 1))
    first_to_act(warroom, field, order)
    assert place("1") == cell


def test_the_listed_keys_still_work_after_a_refusal(warroom, field):
    refused = first_to_act(warroom, field, "D4", "shoot 2", "a")
    assert ("no ranged weapon" in refused.prose, place("1")) == (True, "D4")


def test_the_first_keys_come_back_when_an_order_given_in_parts_is_refused(warroom, field):
    played = first_to_act(warroom, field, "move", "C1", "-", "a")
    assert played.prose.count("a Charge") == 2
    assert place("1") == "C2"


def test_look_names_the_targets(warroom, field):
    assert "Targets 2 Levy" in first_to_act(warroom, field, "look 1").prose


def test_the_verdict_follows_the_closing_map(warroom, field):
    ended = first_to_act(warroom, field, "finish").prose
    assert stored().outcome.text in ended.rpartition("A B C D")[2]


@pytest.mark.slow
def test_the_terminal_follows_a_battle_that_moves_on_elsewhere(terminal, warroom, field):
    first_to_act(warroom, field)
    screen = terminal("play", 1, NO_COLOR="1")
    screen.expect("Type a place")
    warroom("play", 1, typing=["move D4"])
    screen.answer("Action: ", "hold\n")
    screen.expect("moved on in another window")
    screen.expect("Levy at C1")
    assert place("1") == "D4"


def test_the_gm_names_a_unit_of_several_words_without_quotes(warroom, field):
    field.write_text(FIELD.replace("Levy", "Sarn Horse"))
    first_to_act(warroom, field, "edit Sarn Horse strength=60", "place sarn horse H3")
    assert stored().muster()[1].units[0].stats["strength"] == 60
    assert place("2") == "H3"
