import pytest

from tests.armies.characters.scenes import BRANNOC, RISKS, Story
from tests.rules.fudgewar.skirmish import Skirmish, attack, rules_of, soldier, strip
from warroom.engine.errors import BadInput
from warroom.engine.seats import Seen
from warroom.rules.fudgewar.book.rolls import adjustments
from warroom.rules.fudgewar.book.state import Fate, Rolls

CHIEF = {"type": "commander", "training": "Good"}


def meeting(foe="10,30", who=BRANNOC, **keys):
    """Brannoc goes with A1. The enemy's commander is M."""
    red = [soldier("10,10", count=2, characters=[who]), soldier("15,10"), soldier("40,10")]
    return Story(Skirmish(red, [soldier(foe, **CHIEF), soldier("40,40")], **keys))


def bonus(story, figure, rolls):
    return sum(n for _, n in adjustments(story.fight.state, story.fight[figure], rolls))


@pytest.mark.parametrize(("risk", "least", "steps"), RISKS)
@pytest.mark.parametrize(("aim", "rolls"), [("attack", Rolls.ATTACK), ("rally", Rolls.MORALE)])
def test_each_step_is_one_level_for_the_characters_squad(aim, rolls, risk, least, steps):
    stories = [meeting().attempt(aim, risk, least - short) for short in range(3)]
    assert [bonus(each, "A2", rolls) for each in stories] == [steps, 0, -1]
    assert bonus(stories[0], "B", rolls) == bonus(stories[0], "A2", Rolls.DEFENCE) == 0


def test_steps_last_to_the_end_of_the_next_turn_unless_newer_ones_replace_them():
    story = meeting().attempt("attack", "bold", 0)
    assert "+2 to attacks for Red 1 squad (A) until turn 2 ends" in story.table.story
    story.fight.closing().play()
    assert bonus(story, "A1", Rolls.ATTACK) == 2
    assert bonus(story.attempt("attack", "careful", 0), "A1", Rolls.ATTACK) == 1
    story.fight.closing().play().closing().play()
    assert (story.fight.state.turn, bonus(story, "A1", Rolls.ATTACK)) == (4, 0)


@pytest.mark.parametrize("fugitives", [("A1", "A2"), ("B",)])
def test_fugitives_within_reach_who_are_rallied_check_at_once(fugitives):
    story = meeting()
    for each in (*fugitives, "C"):
        story.fight.set(each, fleeing=True)
    story.attempt("rally", "bold", 0).fight.play(-3)  # Fair + 2 - 3 is the Mediocre needed.
    assert [each.id for each in story.fight.state.figures if each.fleeing] == ["C"]


def test_a_challenge_needs_a_leader_within_six_inches_or_no_map():
    assert "challenge" in meeting("10,16").aims
    assert "challenge" not in meeting("10,18").aims
    assert "challenge" in meeting("10,18", options={"exploit_reach": 8}).aims
    assert "challenge" in meeting(table=False).aims


def test_a_challenged_leader_is_weakened_and_at_three_steps_struck_down():
    story = meeting("10,15").attempt("challenge", "bold", 0)
    assert [bonus(story, "M", each) for each in (Rolls.MORALE, Rolls.DEFENCE)] == [-2, -2]
    assert bonus(meeting("10,15").attempt("challenge", "bold", -2), "M", Rolls.MORALE) == 1
    story = meeting("10,15").attempt("challenge", "reckless", 1)
    assert (story.fight["M"].fate, story.fight.state.leaderless) == (Fate.FALLEN, (False, True))
    assert "Blue 1 (M) has fallen." in story.table.story
    assert story.fight.play().wants == "N/morale"


@pytest.mark.parametrize(("dice", "health"), [(-1, "unhurt"), (-2, "hurt"), (-4, "badly hurt")])
def test_a_character_whose_figure_falls_rolls_toughness_and_joins_a_comrade(dice, health):
    story = meeting()
    story.fight.set("A1", fate=Fate.KILLED)
    assert (story.fate(dice).health, story.member.post.ids) == (health, ("A2",))
    assert not story.fate().table.events


def test_a_fugitive_is_in_peril_only_once_off_the_table():
    story = meeting()
    story.fight.set("A1", fleeing=True).set("A2", fleeing=True)
    assert (story.fate().aims, story.member.post.losing) == (["rally"], True)
    story.fight.set("A1", fate=Fate.FLED)
    assert story.fate(0).member.post.ids == ("B",)


def test_a_character_who_is_down_with_the_last_figure_is_captured():
    hero = soldier("10,17", name="Brannoc", characters=[BRANNOC | {"health": "badly hurt"}])
    fight = Skirmish([soldier("10,10")], [hero]).shooting().play(attack("A", "M"), 1, 0, 1)
    assert "Brannoc (M) is struck down." in fight.table.story
    assert Story(fight).fate(0).health == "captured"


def test_a_figure_that_is_the_character_in_person_falls_when_they_are_down():
    hero = soldier("10,10", name="Brannoc", characters=[BRANNOC | {"health": "badly hurt"}])
    story = Story(Skirmish([hero, soldier("20,10")], [soldier("10,40")]))
    assert story.attempt("attack", "bold", 0, 0).fate().health == "down"
    assert (story.fight["A"].fate, story.member.post.ids) == (Fate.FALLEN, ("B",))


def test_the_gm_is_reminded_once_of_a_bare_name():
    story = meeting(who="Wren")
    story.fight.set("A1", fate=Fate.KILLED)
    assert story.fate().table.story == "Red 1 squad (A) lost A1. What becomes of Wren?"
    assert not story.fate().table.events


def test_an_exploit_in_ambush_stays_secret_and_challenges_nobody():
    hidden = soldier("10,10", hidden=True, characters=[BRANNOC])
    fight = Skirmish(
        [hidden, soldier("40,2")], [soldier("10,16", **CHIEF)], strip("heavy cover", 8, 12)
    )
    known = fight.rules.known(fight.state, 1)
    story = Story(fight).attempt("attack", "bold", 0)
    assert story.aims == ["attack", "rally"]
    assert {each.seen_by for each in story.table.events} == {Seen.own(0)}
    assert fight.rules.known(fight.state, 1) == known


def test_a_character_changes_sides_with_their_unit():
    story = meeting()
    story.fight.act("leave", {"how": "changes-sides"}, "A1")
    assert (story.fate().member.post.side, story.table.events) == (1, [])


def test_a_character_with_skills_is_stated_once_and_on_a_side():
    unit = soldier("10,10", characters=[BRANNOC])
    with pytest.raises(BadInput, match="in the battle twice"):
        rules_of([unit], [unit])
    with pytest.raises(BadInput, match="fights for a side"):
        rules_of([soldier()], [soldier()], neutrals=[unit | {"name": "Ox", "type": "creature"}])
