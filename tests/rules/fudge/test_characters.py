import pytest

import warroom
from tests.rules.fudge.armies import ability, army, ending, fight, morale
from tests.scripted import give
from warroom.engine.errors import BadInput

NAMES = "brannoc", "isolt", "melle"
PARTY = [{"name": name.title(), "skills": {"sword": "Good"}} for name in NAMES]
BLUE = {"training": "Fair", "leader": {"name": "Karsk", "tactics": "Great"}}
LEAST = {"careful": -1, "bold": 0, "reckless": 1}
"""The dice with which a Good character just succeeds."""


def attempt(battle, aim, risk, dice=4, who="brannoc", toughness=4):
    thrown = {"how": "real dice", "skill_dice": dice, "toughness_dice": toughness}
    battle.act("Red", f"exploit-{who}", {"aim": aim, "risk": risk, **thrown})
    return battle


def over_rounds(battle, side):
    """Its Fighting Ability in each of four rounds in which nobody is shaken."""
    return [(ability(battle)[side], give(battle, -3, -4))[0] for _ in range(4)]


def offer(battle):
    return next((each for each in battle.acts("Red") if each.key == "exploit-brannoc"), None)


def cards(battle):
    return {each.id: each for each in battle.view().picture.characters}


def told(battle, kind):
    return [line.event.text for line in battle.log() if line.event.kind == kind]


def contingents(**more):
    units = [
        {"name": "Guard", "troops": 100, "training": "Great", "characters": PARTY[:1]},
        {"name": "Levy", "troops": 50, "training": "Terrible", "characters": PARTY[1:]},
    ]
    return fight({"units": units}, army(), contingents="separate", **more)


@pytest.mark.parametrize(
    ("risk", "levels"),
    [
        ("careful", ["Good", "Fair", "Fair", "Fair"]),
        ("bold", ["Good", "Good", "Fair", "Fair"]),
        ("reckless", ["Great", "Good", "Fair", "Fair"]),
    ],
)
def test_each_step_of_an_attack_is_a_level_for_a_round(risk, levels):
    battle = attempt(fight(army(characters=PARTY), army()), "attack", risk, LEAST[risk])
    assert over_rounds(battle, 0) == levels


def test_a_partys_steps_add_up_to_three_and_never_give_more_than_two_levels():
    battle = fight(army(characters=PARTY), army())
    for name in NAMES:
        attempt(battle, "attack", "bold", who=name)
    assert over_rounds(battle, 0) == ["Great", "Good", "Fair", "Fair"]


@pytest.mark.parametrize(
    ("aim", "abilities"),
    [
        ("attack", ("Mediocre", "Fair")),
        ("rally", ("Fair", "Good")),
        ("challenge", ("Fair", "Good")),
    ],
)
def test_a_bad_failure_helps_the_enemy_for_a_round(aim, abilities):
    battle = attempt(fight(army(characters=PARTY), army(leader="Fair")), aim, "bold", -2)
    assert ability(battle) == abilities
    assert ability(give(battle, -3, -3)) == ("Fair", "Fair")


@pytest.mark.parametrize(
    ("risk", "regained", "enemy"),
    [
        ("careful", "Mediocre", "Mediocre"),
        ("bold", "Fair", "Fair"),
        ("reckless", "Fair", "Mediocre"),
    ],
)
def test_two_steps_of_a_rally_regain_morale_and_another_hinders_the_enemy(risk, regained, enemy):
    battle = give(fight(army(characters=PARTY), army()), -1, 0)
    attempt(battle, "rally", risk, LEAST[risk])
    assert (morale(battle)[0], ability(battle)[1]) == (regained, enemy)


def test_a_rally_lifts_morale_no_higher_than_it_began():
    battle = attempt(fight(army(characters=PARTY), army()), "rally", "bold")
    assert morale(battle)[0] == "Fair"
    assert over_rounds(battle, 1) == ["Mediocre", "Mediocre", "Fair", "Fair"]


@pytest.mark.parametrize(("risk", "rounds"), [("careful", 1), ("bold", 2)])
def test_a_challenge_takes_a_level_from_the_enemy_for_a_round_a_step(risk, rounds):
    battle = fight(army(characters=PARTY), BLUE, leadership="rated")
    attempt(battle, "challenge", risk, LEAST[risk])
    assert over_rounds(battle, 1) == ["Good"] * rounds + ["Great"] * (4 - rounds)


def test_three_steps_at_once_put_the_leader_out_and_a_deputy_leads():
    battle = fight(army(characters=PARTY), BLUE, leadership="rated")
    attempt(battle, "challenge", "reckless", 1)
    assert "Karsk out of the battle" in told(battle, "steps")[0]
    assert over_rounds(battle, 1) == ["Mediocre"] * 3 + ["Fair"]


def test_an_army_without_a_leader_cannot_be_challenged():
    aims = offer(fight(army(characters=PARTY), army())).form[0].options
    assert [each.value for each in aims] == ["attack", "rally", "own words"]


def test_from_a_sides_second_success_each_makes_the_rest_harder():
    def needs(**exploits):
        battle, levels = fight(army(characters=PARTY), army(), exploits=exploits), []
        for _ in range(4):
            levels.append(offer(battle).form[2].options[0].help.split()[1])
            give(attempt(battle, "rally", "careful"), -3, -3)
        return levels

    assert needs() == ["Fair", "Fair", "Good", "Great"]
    assert needs(wary_after=0) == ["Fair"] * 4


def test_a_wary_enemy_makes_a_roll_fail_that_would_have_succeeded():
    battle = fight(army(characters=PARTY), army(), exploits={"wary_after": 1})
    attempt(attempt(battle, "attack", "careful", -1), "attack", "careful", -1, who="isolt")
    assert [each.split()[-1] for each in told(battle, "exploit")] == ["succeeds.", "fails."]


@pytest.mark.parametrize(("rolls", "health"), [((-1, 0), "hurt"), ((0, 0), "unhurt")])
def test_an_exploit_is_more_dangerous_after_a_round_that_cost_more_morale(rolls, health):
    battle = give(fight(army(characters=PARTY), army()), *rolls)
    assert cards(attempt(battle, "attack", "bold", toughness=-1))["brannoc"].health == health


def test_those_whose_unit_breaks_roll_for_their_fate_and_join_the_lead_unit():
    battle = give(contingents(), -4, 0, -1, -2)
    assert [(each.unit, each.health) for each in cards(battle).values()] == [
        ("Guard", "unhurt"),
        ("Guard", "unhurt"),
        ("Guard", "hurt"),
    ]


def test_a_rally_brings_back_a_unit_that_fled():
    battle = attempt(give(contingents(), -4, 0, 0, 0), "rally", "bold")
    assert [(each.fate, each.stats["morale"]) for each in battle.muster()[0].units] == [
        ("", 2),
        ("", -3),
    ]


@pytest.mark.parametrize(
    ("rolls", "deadly", "health", "fate"),
    [
        ((0, -4), False, "down", "Carried off the field"),
        ((-4, 0), False, "captured", ""),
        ((-4, 0, -2), True, "dead", ""),
    ],
)
def test_one_who_is_down_is_carried_off_captured_or_killed(rolls, deadly, health, fate):
    red = army(morale="Terrible", characters=[PARTY[0] | {"health": "badly hurt"}])
    battle = fight(red, army(morale="Terrible"), deadly=deadly)
    give(attempt(battle, "attack", "careful", 0, toughness=-1), *rolls)
    card = cards(battle)["brannoc"]
    assert ending(battle) and (card.health, card.fate) == (health, fate)


def test_between_fights_only_a_hungry_garrison_can_be_rallied_and_for_one_roll():
    def besieged(**siege):
        return fight(army(characters=PARTY), army(), siege={"garrison": "Red", **siege})

    assert not offer(besieged(stores=5)) and not offer(besieged(garrison="Blue"))
    battle = give(attempt(besieged(), "rally", "bold"), -2, {}, {})
    assert morale(battle)[0] == "Fair"
    assert morale(give(battle, -1, {}, {}))[0] == "Mediocre"


def test_a_character_goes_with_a_unit_that_changes_sides():
    battle = contingents()
    (act,) = (each for each in battle.acts() if each.key == "leave-a2")
    battle.act("gm", act.key, act.form[0].options[-1].value)
    assert [each.side for each in cards(battle).values()] == [0, 1, 1]


def test_a_character_with_skills_cannot_be_on_both_sides():
    with pytest.raises(BadInput, match="in the battle twice"):
        fight(army(characters=PARTY), army(characters=["Isolt"]))


@pytest.mark.parametrize("rules", ["fudge", "yfb"])
def test_the_options_about_characters_hold_under_other_rules(rules, tmp_path):
    (file := tmp_path / "war.yaml").write_text(
        "rules: fudge\noptions: {Deadly: yes, exploits: {most_steps: 2}}\nsides:\n"
        "- {name: Red, army: [{name: Foot, troops: 100}]}\n"
        "- {name: Blue, army: [{name: Foot, troops: 100}]}\n"
    )
    fielded = warroom.load(file, rules=rules)
    assert (fielded.options.deadly, fielded.options.exploits.most_steps) == (True, 2)
    assert not any("does not count" in note for note in fielded.fielding.notes)
