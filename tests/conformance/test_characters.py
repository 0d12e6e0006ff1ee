"""Under any rule set, characters attempt exploits, share their units' fates and show no secret."""

from random import Random

import pytest

import warroom
from tests.armies.generated import FIELDING, battle_of
from warroom.app.roles import Role
from warroom.app.seating import PLAYING, Control
from warroom.armies.characters.hooks import Aim, HasCharacters
from warroom.bots import opponents
from warroom.engine.acts import ActKind
from warroom.engine.seats import Seat
from warroom.play.audit import first_discrepancy
from warroom.play.players import Player
from warroom.play.registry import rule_set

pytestmark = pytest.mark.parametrize(
    "rules", [each for each in FIELDING if issubclass(rule_set(each), HasCharacters)]
)

SIDES = (Seat.SIDE1, Seat.SIDE2)


def army(*names):
    sheets = [{"name": each, "skills": {"sword": "Good"}, "toughness": "Good"} for each in names]
    regiments = [
        {"name": "Spears", "troops": 8, "characters": sheets[:1]},
        {
            "name": "Horse",
            "troops": 6,
            "kind": "horse",
            "characters": [*sheets[1:], f"{names[0]}'s page"],
        },
    ]
    return {"general": f"{names[0]}'s lord", "regiments": regiments}


def begin(rules, seed):
    armies = army("Brannoc", "Isolt"), army("Karsk", "Melle")
    return warroom.Battle(battle_of(rules, *armies), seed=seed)


def exploits(battle, seat):
    return [each for each in battle.acts(seat) if each.kind is ActKind.EXPLOIT]


def play(battle, between):
    while not battle.outcome:
        between()
        battle.play_on(opponents.every_seat(), beats=1)


@pytest.mark.slow
def test_exploits_at_random_leave_a_sound_battle(rules):
    tried, rng = set(), Random(1)

    def attempt():
        for seat in SIDES:
            if (offers := exploits(battle, seat)) and rng.random() < 0.5:
                offer = rng.choice(offers)
                picks = {each.name: rng.choice(each.options).value for each in offer.form[:3]}
                assert offer.side == seat.side
                battle.act(seat, offer.key, picks | {"what": "A feint"})
                assert offer.key not in [each.key for each in exploits(battle, seat)]
                tried.add(picks["aim"])
        for offer in battle.acts():
            if offer.key.startswith("aim-"):
                battle.act("gm", offer.key, offer.form[0].options[0].value)

    for seed in range(6):
        play(battle := begin(rules, seed), attempt)
        cards = battle.view().picture.characters
        assert len(cards) == 6
        assert not any(each.health == "down" and not each.fate for each in cards)
        reminded = [each.event.characters for each in battle.log() if each.event.kind == "reminder"]
        assert len(reminded) == len(set(reminded))
        assert first_discrepancy(battle.record, battle.rules) is None
        assert warroom.Battle.resume(battle.record.entries).view() == battle.view()
    assert tried >= {*Aim}


@pytest.mark.slow
def test_bare_names_and_unused_skills_change_no_die(rules):
    def course(armies):
        battle = warroom.Battle(battle_of(rules, *armies), seed=3)
        battle.play_on(opponents.every_seat())
        return battle.outcome, battle.rules.losses(battle.position().state)

    armies = [army("Brannoc", "Isolt"), army("Karsk", "Melle")]
    with_sheets = course(armies)
    for regiment in (each for one in armies for each in one["regiments"]):
        regiment["characters"] = [
            each["name"] if isinstance(each, dict) else each for each in regiment["characters"]
        ]
    assert course(armies) == with_sheets


@pytest.mark.slow
def test_a_person_who_plays_a_side_is_offered_an_exploit_in_every_round(rules):
    """Dice that are rolled for everybody must not close the offer before anyone is asked."""
    battle, offered, asked = begin(rules, 1), set(), set()
    others = {seat: bot for seat, bot in opponents.every_seat().items() if seat is not Seat.SIDE1}
    while not battle.outcome and len(asked) < 3:
        state = battle.position().state
        if (questions := battle.questions(Seat.SIDE1)) and battle.view().rounds < 3:
            asked.add(battle.rules.exploit_round(state))
            if exploits(battle, Seat.SIDE1):
                offered.add(battle.rules.exploit_round(state))
        if questions:
            battle.take(questions[0].id, battle.ponder(questions[0].id, opponents.bot("drill"))())
        battle.play_on(others, dice=[Seat.SIDE1] * bool(battle.board))
    assert offered
    assert asked - offered <= {min(asked)}  # Nobody fights while the armies deploy.


@pytest.mark.slow
def test_bots_on_both_sides_wait_for_a_player_in_each_round_that_offers_an_exploit(rules):
    battle, role, waited = begin(rules, 1), Role.of_player(Seat.SIDE1, "player1"), []
    players = {"player1": Player("Ann", Seat.SIDE1, ("brannoc",))}
    control = Control(bots=dict.fromkeys(SIDES, "drill"), dice=PLAYING, players=players)
    control.seat(battle)
    offered = set()
    while not battle.outcome:
        if offers := role.offers(battle):
            assert [each.key for each in offers] == ["exploit-brannoc"]
            offered.add(battle.exploit_round())
        before = len(battle.record.entries)
        control.play_on(battle, 1)
        if len(battle.record.entries) > before:
            continue
        if control.yet_to_decide(battle):
            waited.append(battle.exploit_round())
            role.be_ready(battle)
        else:
            (question,) = role.questions(battle)
            assert question.key == "character/brannoc/fate"
            role.answer(battle, question.id, None)
    assert waited == sorted(offered)
    assert len(waited) > 1
