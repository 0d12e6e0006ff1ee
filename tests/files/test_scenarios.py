import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warroom
from warroom.files import scenarios
from warroom.files.examples import every_example, examples

CLEAN = """\
rules: fudge
sides:
  - name: Garde d\u2019élite
    troops: 12000
    training: Good
    morale_bonus: 1
  - {name: Höhlentrolle, troops: 1500, training: Fair}
"""


def parse(text):
    return scenarios.parse(text, "war.yaml")


def problems(text):
    with pytest.raises(warroom.BadInput) as raised:
        parse(text)
    return str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_encoding_and_line_end_reads_the_same(encoding, line_end):
    saved, notes = CLEAN.replace("\n", line_end).encode(encoding), []
    assert scenarios.parse(saved, "war.yaml", notes.append) == parse(CLEAN)
    assert ["Windows-1252" in note for note in notes] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *[("12000", "12,000"), ("12000", "12.000"), ("12000", "12 000"), ("1500", "1,500")],
        *[
            ("Good", "gOOD"),
            ("Good", "+1"),
            ("morale_bonus", "Morale Bonus"),
            (": 1\n", ":\t+1 \n"),
        ],
        *[("rules: fudge", "---\nRules: FUDGE"), ("    troops", "\u00a0\u00a0  troops")],
    ],
)
def test_what_people_type_reads_the_same(clean, typed):
    assert parse(CLEAN.replace(clean, typed)) == parse(CLEAN)


@pytest.mark.parametrize("fenced", ["```yaml\n%s```\n", "\n```\n%s```", "~~~ yml\n%s~~~\n\n"])
def test_a_scenario_pasted_with_its_code_fence_reads_the_same(fenced):
    assert parse(fenced % CLEAN) == parse(CLEAN)


def test_a_comment_in_json_is_named_as_the_fault():
    with pytest.raises(warroom.BadInput, match=r"war.json:2: A comment cannot start with //"):
        scenarios.parse('{\n  // Mine\n  "rules": "fudge",\n  "sides": []\n}', "war.json")


def test_a_code_fence_counts_as_a_line():
    assert problems(f"```yaml\n{CLEAN.replace('12000', '-5')}```").startswith("war.yaml:5: ")


def test_a_spreadsheet_given_for_a_scenario_is_pointed_to_its_place(tmp_path):
    (file := tmp_path / "army.CSV").write_text("name,troops\nLevy,100\n")
    with pytest.raises(warroom.BadInput, match=r"give a side `units: army\.CSV`"):
        warroom.load(file)


def test_json_indented_with_tabs_reads_the_same():
    data = parse(CLEAN.replace("Garde", "\N{CROSSED SWORDS}\N{DRAGON}")).model_dump(mode="json")
    assert parse(json.dumps(data, indent="\t")).model_dump(mode="json") == data


@pytest.mark.parametrize("name", ["No", "1815", "007", "1.10", "2026-01-01", "None", "0x1F"])
def test_a_name_that_looks_like_something_else_stays_as_typed(name):
    assert parse(CLEAN.replace("Höhlentrolle", name)).side_names[1] == name


@pytest.mark.parametrize("name", ["null", "a: b", "*x", "\u201cQ\u201d", "#1", "=1+1", "1.50"])
def test_any_name_survives_being_written_out(name):
    scenario = parse(CLEAN.replace("Höhlentrolle", json.dumps(name)))
    assert parse(scenarios.to_yaml(scenario)).side_names[1] == name


def test_a_side_can_be_merged_from_another():
    text = "rules: fudge\nsides:\n- &a {name: A, training: Good}\n- {<<: *a, Name: B}"
    assert parse(text).sides[1].training == 1


def test_every_problem_is_told_at_once_with_its_line_and_cure():
    text = (
        CLEAN.replace("Good", "Grate").replace("12000", "-5").replace("morale_bonus", "moral_bonus")
    )
    first, second, third = problems(text).splitlines()
    assert first == 'war.yaml:4: sides[1].troops: "-5" is too low. Use 1 or more.'
    assert second.startswith("war.yaml:5: ") and second.endswith('Did you mean "Great"?')
    assert third.startswith("war.yaml:6: ") and third.endswith('Did you mean "morale_bonus"?')


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "war.yaml: The file is empty"),
        ("# only a comment\n", "The file is empty"),
        ("- a list", "war.yaml:1: A scenario is keys with values"),
        (CLEAN.replace("fudge", "fudg"), 'war.yaml:1: rules: "fudg" is not an installed rule set'),
        (CLEAN.replace("    troops", "\ttroops"), "war.yaml:4: This line is indented with a tab"),
        (CLEAN + "rules: fudge", 'war.yaml:8: "rules" is given twice'),
        (CLEAN.replace("Good", "\u201cGood\u201d"), "war.yaml:5: These are smart quotes"),
        (CLEAN + "name: Act one: war", "war.yaml:8: This is not YAML"),
        (CLEAN[:-9], "war.yaml:7: This is not YAML"),
        (CLEAN + "---\n" + CLEAN, "war.yaml:9: A second document"),
        (CLEAN + "name: \x07", "war.yaml:8: A character"),
        (CLEAN + "name: " + "x" * 201, "The limit is 200 characters"),
        (CLEAN.replace("12000", "1000000001"), "The limit is 1,000,000,000"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not"),
    ],
)
def test_a_bad_file_is_refused_with_the_place(text, said):
    assert said in problems(text)


@pytest.mark.slow
def test_an_alias_bomb_and_deep_nesting_are_refused_by_their_limits():
    rows = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 20))
    assert "past 10 MB" in problems("\n".join(["a0: &a0 boom", *rows]))
    assert "limit of 32" in problems("[" * 100_000)
    chain = (f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 40))
    assert "limit of 32" in problems("\n".join(["a0: &a0 x", *chain]))
    assert "anchor" in problems("a: &a [*a]")


def test_a_file_past_ten_megabytes_is_refused_unread(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(10_000_001)
    with pytest.raises(warroom.BadInput, match="limit of 10 MB"):
        warroom.load(tmp_path / "big.yaml")


def test_a_misspelt_example_or_a_missing_file_says_so(tmp_path):
    with pytest.raises(warroom.BadInput, match='Did you mean "gullstone"'):
        warroom.load("gulstone")
    with pytest.raises(warroom.BadInput, match="no such file"):
        warroom.load(tmp_path / "war.yaml")


def test_no_two_examples_share_a_name():
    names = [each.name for each in examples()]
    assert len(names) == len(set(names))


@pytest.mark.slow
@given(
    st.sampled_from([each.text for each in every_example()]),
    st.randoms(use_true_random=True),
    st.text("[]{}:,-&*!|>'\"#%@\\ \n\t019az", max_size=6),
)
def test_a_mangled_scenario_gives_a_battle_or_a_refusal(text, rng, stray):
    at = rng.randrange(len(text))
    with suppress(warroom.BadInput):
        assert warroom.Battle(parse(text[:at] + stray + text[at + rng.randrange(12) :])).view()
