import pytest

from warroom.armies.characters.model import Character, Exploits, Health, level_of
from warroom.engine.errors import BadInput
from warroom.engine.models import validate


def sheet(**keys):
    return validate(Character, {"name": "Brannoc", **keys})


# 4dF reaches Fair from Poor 15 times in 81, from Mediocre 31, from Fair 50, and from Good 66.
@pytest.mark.parametrize(
    ("typed", "kept", "level"),
    [
        ("great", "Great", 2),
        ("+7", "+7", 2),
        (4, "+4", 1),
        ("\N{MINUS SIGN}2", "-2", -1),
        ("+1", "+1", 0),
        ("20%", "20%", -2),
        ("40 %", "40%", -1),
        ("65%", "65%", 0),
        ("80%", "80%", 1),
    ],
)
def test_a_skill_is_a_level_a_d20_bonus_or_a_percentage(typed, kept, level):
    assert sheet(skills={"sword": typed}).skills == {"sword": kept}
    assert level_of(kept) == level


@pytest.mark.parametrize(("typed", "cure"), [("65", "like 65%"), ("Graet", 'mean "Great"')])
def test_a_doubtful_skill_gets_its_place_and_cure(typed, cure):
    with pytest.raises(BadInput) as refused:
        sheet(skills={"sword": typed})
    (problem,) = refused.value.problems
    assert problem.path == ("skills", "sword")
    assert cure in problem.message


def test_skills_may_be_typed_on_one_line():
    skills = sheet(skills="long sword Great, oratory: +2; stealth 65%").skills
    assert skills == {"long sword": "Great", "oratory": "+2", "stealth": "65%"}


def test_a_bare_name_is_written_as_one():
    assert validate(Character, "Wren").model_dump(mode="json") == "Wren"
    hurt = sheet(health="Badly-Hurt")
    assert validate(Character, hurt.model_dump(mode="json")) == hurt


def test_a_wound_heals_a_step_in_seven_days_and_captivity_does_not():
    healed = [Health.DOWN.healed(days).value for days in (6, 7, 14, 100)]
    assert healed == ["down", "badly hurt", "hurt", "unhurt"]
    assert Health.CAPTURED.healed(100) is Health.CAPTURED


def test_one_number_of_a_risk_may_be_changed_alone():
    bold = validate(Exploits, {"Bold": {"Steps": 3}}).bold
    assert (bold.skill, bold.steps, bold.toughness) == (1, 3, -1)
