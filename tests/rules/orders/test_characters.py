import pytest

from tests.armies.characters.scenes import BRANNOC, RISKS, Story
from tests.rules.orders.fields import LORD, Field, scenario, unit
from tests.scripted import battle_of, give
from warroom.engine.errors import BadInput
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.state import Status

OSWY = LORD | {"name": "Oswy", "at": "30,16"}
EDITH = {"name": "Edith", "at": "50,5"}
RESERVE = [unit("spearmen", 5, 40), unit("spearmen", 40, 22)]
BLUE = [unit("knights", 30, 19), unit("spearmen", 60, 5)]


def meeting(who=BRANNOC, enemy_leaders=(OSWY, EDITH), **own):
    """Brannoc is in A1, which is in combat with B1 and nearest to A3."""
    red = [unit("spearmen", 30, 20, characters=[who], **own), *RESERVE]
    return Story(Field(red, BLUE, enemy_leaders=enemy_leaders))


def led_by_brannoc(**own):
    leaders = [LORD | BRANNOC | own, EDITH | {"at": "50,40"}]
    return scenario([unit("spearmen", 30, 20, name="Guard", stands=1), *RESERVE], BLUE, leaders)


def score(story):
    field = story.fight
    return orders.score(field["BC1"], [field["B2"]], story.rules.setting)


@pytest.mark.parametrize(("risk", "least", "steps"), RISKS)
@pytest.mark.parametrize(("aim", "trait"), [("attack", "attacks"), ("rally", "intelligence")])
def test_each_step_is_one_attack_a_stand_or_one_intelligence(aim, trait, risk, least, steps):
    fields = [meeting().attempt(aim, risk, least - short).fight for short in range(3)]
    assert [getattr(each["A1"].stats, trait) for each in fields] == [3 + steps, 3, 2]


def test_a_rally_clears_hits_and_lets_a_unit_that_failed_be_ordered_again():
    story = meeting()
    story.fight.change("A1", hits=2, status=Status.FAILED)
    rallied = story.attempt("rally", "careful", 0).fight["A1"]
    assert (rallied.hits, rallied.status) == (1, Status.READY)
    assert "and it clears 1 hit and may be ordered again." in story.table.story


def test_a_challenge_needs_an_enemy_character_within_six_inches():
    assert "challenge" in meeting(enemy_leaders=[OSWY | {"at": "30,13.5"}]).aims
    assert "challenge" not in meeting(enemy_leaders=[OSWY | {"at": "30,13"}]).aims


def test_a_challenged_commander_gives_worse_orders_until_the_next_turn_ends():
    story = meeting().attempt("challenge", "bold", 0)
    scores = [score(story)]
    for _ in range(2):
        story.fight.end_turn()
        scores.append(score(story))
    assert scores == [4 - 2 + 3, 4 - 2 + 3, 4 + 3]
    assert score(meeting().attempt("challenge", "bold", -2)) == 4 + 1 + 3


def test_a_general_who_is_bested_is_out_of_this_battle_and_a_deputy_commands():
    story = meeting().attempt("challenge", "reckless", 1)
    assert "Oswy is out of the battle.\nEdith took command" in story.table.story
    field = story.fight.end_turn()
    assert (field.state.outcome, field.state.bag[1], field["BC2"].general) == (None, 5, True)
    returning = story.rules.aftermath(field.state, 1)["characters"]
    assert [each["name"] for each in returning] == ["Oswy", "Edith"]


def test_an_army_whose_only_character_is_bested_breaks():
    story = meeting(enemy_leaders=[OSWY]).attempt("challenge", "reckless", 1)
    assert story.fight.end_turn().state.outcome.winner == 0


@pytest.mark.parametrize(("dice", "health"), [(-1, "unhurt"), (-2, "hurt"), (-4, "badly hurt")])
def test_a_character_whose_unit_is_destroyed_rolls_toughness_and_joins_the_nearest(dice, health):
    story = meeting(stands=1)
    story.fight.fight(0, 3, 0)
    assert (story.fate(dice).health, story.member.post.ids) == (health, ("A3",))
    assert not story.fate().table.events


def test_a_character_who_is_down_when_the_army_breaks_is_captured():
    story = meeting(BRANNOC | {"health": "badly hurt"})
    story.fight.change("AC1", alive=False)
    story.fight.end_turn()
    assert story.fate(0).health == "captured"
    assert "Spearmen (A1) fled with the army" in story.table.story


def test_the_gm_is_reminded_of_a_bare_name_once_and_not_at_every_loss():
    story = meeting("Wren", stands=2)
    story.fight.fight(0, 3, 0)
    assert (story.fight["A1"].stands, story.fate().table.events) == (1, [])
    story.fight.change("A1", stands=0)
    assert story.fate().table.story == "Spearmen (A1) was destroyed. What becomes of Wren?"
    assert not story.fate().table.events


def test_a_lord_with_skills_leads_the_nearest_unit_within_reach():
    story = Story(Field(data=led_by_brannoc(at="40,26"))).attempt("attack", "bold", 0)
    assert [each.stats.attacks for each in story.fight.state.army(0)] == [3, 3, 5]
    assert Story(Field(data=led_by_brannoc(at="65,45"))).aims == []


def test_a_hero_with_skills_outlives_his_unit_and_commands_again_in_the_next_battle():
    story = Story(Field(data=led_by_brannoc(type="hero", joins="Guard")))
    assert "Brannoc fell with Guard (A1)." in story.fight.fight(0, 3, 0).story
    assert (story.fate(-2).health, story.member.post.ids) == ("hurt", ("A3",))
    state = story.fight.state
    assert story.rules.aftermath(state, 0)["characters"][0]["skills"] == BRANNOC["skills"]
    assert not any("characters" in each for each in story.rules.survivors(state)[0])


def test_a_general_who_is_down_hands_over_his_command():
    battle = battle_of(led_by_brannoc(at="40,26"))
    battle.act("gm", "fate-brannoc", {"health": "down"})
    state = battle.position().state
    assert [(each.name, each.general) for each in state.leaders(0)] == [("Edith", True)]
    assert (state.bag[0], battle.outcome) == (5, None)


def test_a_side_may_attempt_an_exploit_once_its_token_is_drawn_and_keeps_the_token():
    red = [unit("spearmen", 30, 35, characters=[BRANNOC])]
    battle = give(battle_of(scenario(red, BLUE[1:])), "Red")
    asked = battle.questions("Red")[0].prompt
    assert [each.key for each in battle.acts("Red")] == ["exploit-brannoc"]
    battle.act("Red", "exploit-brannoc", {"risk": "careful"})
    assert battle.questions("Red")[0].prompt == asked


def test_a_lord_who_begins_as_a_captive_takes_no_part():
    story = Story(Field(data=led_by_brannoc(health="captured")))
    assert (story.fight.state.bag[0], story.fight.state.outcome) == (5, None)
    assert (story.aims, story.fate().table.events) == ([], [])


def test_a_character_with_skills_has_a_name_and_is_stated_once():
    with pytest.raises(BadInput, match="needs a `name`"):
        Field(RESERVE, BLUE, [LORD | {"skills": "sword Good"}])
    with pytest.raises(BadInput, match="in the battle twice"):
        meeting(enemy_leaders=[OSWY | BRANNOC])
