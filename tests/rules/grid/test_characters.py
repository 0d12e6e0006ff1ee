import pytest

from tests.armies.characters.scenes import BRANNOC, RISKS, Story
from tests.rules.grid.field import Field, do, duel
from warroom.engine.errors import BadInput
from warroom.mechanics.sums import total
from warroom.rules.grid.book.command import command
from warroom.rules.grid.book.state import Trait

HALE = {"name": "Hale", "command": 5}
ATTACK = do("attack", target="4")


def meeting(foe="K10", who=BRANNOC, **own):
    """Brannoc is in unit 1, whose nearest friend is 3. Wren leads 4, the enemy."""
    red = [{"at": "K11", "characters": [who], **own}, {"at": "B20"}, {"at": "K14"}]
    return Story(Field(red, {"at": foe, "leader": "Wren", "command": 3}))


def command_of(story, number):
    return total(command(story.fight.battlefield, story.fight[number]))


@pytest.mark.parametrize(("risk", "least", "steps"), RISKS)
@pytest.mark.parametrize(
    ("aim", "number", "trait", "each"),
    [("attack", 1, Trait.ATTACK, 2), ("rally", 1, Trait.COMMAND, 2)],
)
def test_each_step_is_two_on_the_d20(aim, number, trait, each, risk, least, steps):
    fields = [meeting().attempt(aim, risk, least - short).fight for short in range(3)]
    given = [total(field.battlefield.modifiers(field[number], trait)) for field in fields]
    assert given == [each * steps, 0, -each]
    assert not fields[0].battlefield.modifiers(fields[0][3], trait)


def test_a_bold_attack_wins_an_even_melee_by_two_degrees():
    field = meeting().attempt("attack", "bold", 0).fight.play(ATTACK, 10, 10, 4, 4)
    assert (field[1].strength, field[4].strength) == (100 - 2, 100 - 6)


@pytest.mark.parametrize("number", [1, 3])
@pytest.mark.parametrize(("die", "flees_on"), [(6, False), (5, True)])
def test_fugitives_within_reach_who_are_rallied_check_at_once(number, die, flees_on):
    story = meeting("K2")
    story.fight.set(number, fleeing=True).set(2, fleeing=True)
    field = story.attempt("rally", "bold", 0, 4, die).fight
    assert (field[number].fleeing, field[2].fleeing) == (flees_on, True)


def test_a_challenge_needs_a_leader_within_three_cells():
    assert "challenge" in meeting("K8").aims
    assert "challenge" not in meeting("K7").aims


def test_a_challenged_leader_is_weakened_and_at_three_steps_out_of_the_battle():
    assert command_of(meeting().attempt("challenge", "careful", 0), 4) == 3 - 2
    assert command_of(meeting().attempt("challenge", "bold", -2), 4) == 3 + 2
    story = meeting().attempt("challenge", "reckless", 1)
    assert "Wren, with Blue, is out of the battle." in story.table.story
    assert (command_of(story, 4), story.aims) == (0, ["attack", "rally"])


@pytest.mark.parametrize(("risk", "left"), [("bold", 1), ("reckless", 0)])
def test_a_challenge_to_the_general_is_felt_by_his_whole_army(risk, left):
    red, blue = [{"at": "K13"}, {"at": "K11"}], {"at": "K10", "characters": [BRANNOC]}
    story = Story(Field(red, blue, general=HALE)).attempt("challenge", risk, 1)
    assert [command_of(story, each) for each in (1, 2)] == [left, left]
    assert "Hale" in story.table.story
    assert story.rules.aftermath(story.fight.state, 0)["general"]["command"] == 5


@pytest.mark.parametrize(("dice", "health"), [(-1, "unhurt"), (-2, "hurt"), (-4, "badly hurt")])
def test_a_character_whose_unit_is_destroyed_rolls_toughness_and_joins_the_nearest(dice, health):
    story = meeting(strength=1)
    story.fight.play(ATTACK, 10, 10, 1, 6)
    assert (story.fate(dice).health, story.member.post.ids) == (health, ("3",))
    assert not story.fate().table.events


def test_a_character_is_in_peril_when_caught_in_flight_and_not_for_flight_alone():
    def chased(pursuers_die):
        story = Story(Field([{"at": "K5", "characters": [BRANNOC]}, {"at": "A1"}], {"at": "K4"}))
        story.fight.play(do("flee"), "pursue", pursuers_die, 10, *[3] * (pursuers_die > 10))
        return story

    assert (chased(5).fate().aims, chased(5).member.post.losing) == (["rally"], True)
    story = chased(15).fate(-2)
    assert "Red was caught in flight" in story.table.story
    assert (story.health, story.member.post.ids) == ("hurt", ("2",))


def test_a_character_who_is_down_when_the_field_is_lost_is_captured():
    field = duel({"strength": 1, "characters": [BRANNOC | {"health": "badly hurt"}]})
    assert Story(field.play(do("attack", target="2"), 10, 10, 1, 6)).fate(0).health == "captured"


def test_a_character_shares_the_flight_of_a_broken_army():
    red = [{"at": "K11", "strength": 1}, {"at": "B20", "characters": [BRANNOC]}]
    field = Field(red, {"at": "K10"}, army_breaks=50).play(do("attack", target="3"), 10, 10, 1, 6)
    assert Story(field).fate(-2).health == "hurt"


def test_the_gm_is_reminded_of_a_bare_name_once_and_not_at_every_loss():
    story = meeting(who="Pell", strength=4)
    story.fight.play(ATTACK, 20 - 1, 9, 1, 1)
    assert (story.fight[1].strength, story.fate().table.events) == (3, [])
    story.fight.turn_of(1).play(ATTACK, 10, 10, 1, 6)
    assert story.fate().table.story == "Red was destroyed. What becomes of Pell?"
    assert not story.fate().table.events


def test_a_character_with_skills_is_stated_once():
    with pytest.raises(BadInput, match="in the battle twice"):
        duel({"characters": [BRANNOC]}, {"characters": "brannoc"})
