"""A battle with a secret event is, to a seat that must not know it, the battle without it."""

import pytest

import warroom
from tests.events.scenes import (
    SCAUR,
    SHIRES,
    armies,
    battle_of,
    drill,
    every_rule_set,
    fired,
    play_until,
    shipped,
    to_come,
)
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.files import cards, reports

SECRET = {"when": "turn 2", "secret": True}
RELIEF = {"name": "The relief", "arrive": ["Relief column"], **SECRET}
TREACHERY = {"name": "Treachery", "change_sides": ["Sarn Horse"], **SECRET}
DUSK = {"name": "Dusk", "end": SHIRES, **SECRET}


def sight(battle, seat):
    position = battle.position(seat)
    return (
        battle.view(seat),
        battle.log(seat),
        battle.acts(seat),
        position.state,
        battle.rules.muster(position.state),
        battle.board,
    )


def papers(battle, seat):
    return cards.to_html(battle, seat), reports.to_markdown(reports.tell(battle, seat))


def assert_alike_until_it_fires(secret, plain, seats):
    looks = 0
    while not (fired(secret) or secret.outcome):
        for seat in seats:
            assert sight(secret, seat) == sight(plain, seat)
        looks += 1
        drill(secret), drill(plain)
    assert looks
    assert fired(secret)


@every_rule_set
@pytest.mark.slow
def test_the_enemy_and_the_audience_see_the_same_battle_until_the_surprise(rules):
    secret = battle_of(armies(rules, RELIEF, TREACHERY, relief=True), seed=3)
    plain, seats = battle_of(armies(rules), seed=3), (Seat.SIDE2, Seat.AUDIENCE)
    for seat in seats:
        assert papers(secret, seat) == papers(plain, seat)
    assert_alike_until_it_fires(secret, plain, seats)
    assert len(fired(secret, Seat.SIDE2)) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "place"), [("tern-ford", 1), ("millbrook", 1), ("barrow-gap", 0), ("relay", 5)]
)
def test_a_waiting_unit_leaves_no_gap_in_the_ids_or_the_line(name, place):
    without = shipped(name)
    late = without["sides"][0]["units"].pop(place)["name"]
    secret = shipped(name, {"name": "Late", "when": "turn 2", "arrive": late, "secret": True})
    assert_alike_until_it_fires(battle_of(secret), battle_of(without), [Seat.SIDE2])


@every_rule_set
@pytest.mark.slow
def test_a_secret_event_moves_the_gms_odds_and_not_the_odds_or_the_bot_of_a_side(rules):
    secret = battle_of(armies(rules, RELIEF, DUSK, relief=True))
    plain = battle_of(armies(rules))
    assert warroom.odds(secret, trials=8).wins[SHIRES] == 1
    assert warroom.odds(secret, seat=SCAUR, trials=4) == warroom.odds(plain, seat=SCAUR, trials=4)
    while not [each for each in secret.questions(SCAUR) if each.kind != "dice"]:
        for battle in (secret, plain):
            question = battle.questions()[0]
            battle.take(question.id, battle.ponder(question.id, opponents.DRILL)())
        if fired(secret):  # These rules ask a side nothing.
            assert rules == "fudge"
            return
    bot, question = opponents.bot("captain"), secret.questions(SCAUR)[0].id
    assert secret.ponder(question, bot)() == plain.ponder(question, bot)()


def test_exact_odds_step_aside_for_those_who_know_of_an_event_and_stay_exact_for_the_rest():
    data = shipped("ford")
    first, second = (side["name"] for side in data["sides"])
    ruin = {"name": "Ruin", "when": "round 2", "end": second, "secret": True, "known_to": second}
    secret = battle_of(data | {"events": [ruin]})
    assert warroom.odds(secret, seat=first) == warroom.odds(battle_of(data), seat=first)
    assert warroom.odds(secret, seat=first).method == "exact"
    assert warroom.odds(secret, seat=second).wins[second] > 0.95


def test_a_side_knows_of_its_own_relief_and_of_what_it_is_told():
    told = DUSK | {"known_to": SCAUR}
    public = {"name": "Rain", "when": "turn 2", "say": "It rains."}
    battle = battle_of(armies("fudge", RELIEF, TREACHERY, told, public, relief=True))
    assert to_come(battle) == ["The relief", "Treachery", "Dusk", "Rain"]
    assert to_come(battle, SHIRES) == ["The relief", "Rain"]
    assert to_come(battle, SCAUR) == ["Dusk", "Rain"]
    assert to_come(battle, "audience") == ["Rain"]
    surprise = battle_of(armies("fudge", RELIEF | {"known_to": "GM"}, relief=True))
    assert to_come(surprise, SHIRES) == []


@every_rule_set
@pytest.mark.slow
def test_a_house_rule_that_names_a_secret_unit_is_unseen_by_the_enemy_until_it_comes(rules):
    named = [
        {"name": "Fresh horses", "for": "Relief column", "add": {"attack": 1}},
        {"name": "Old feud", "for": SCAUR, "when": "against Relief column", "add": {"attack": 1}},
    ]
    common = [{"name": "Home ground", "for": SHIRES, "add": {"attack": 1}}]
    event = RELIEF | {"when": "turn 1" if rules in ("grid", "orders") else "turn 2"}
    secret = battle_of(armies(rules, event, relief=True) | {"house_rules": common + named})
    plain = battle_of(armies(rules) | {"house_rules": common})
    assert papers(secret, SCAUR) == papers(plain, SCAUR)
    assert secret.view(SCAUR) == plain.view(SCAUR)
    assert "Fresh horses" in cards.to_html(secret, SHIRES)
    while not (fired(secret) or secret.outcome):
        drill(secret)
    assert "Fresh horses" in cards.to_html(secret, SCAUR)


@pytest.mark.slow
@every_rule_set
def test_a_rule_against_all_but_a_secret_unit_does_not_name_it_to_the_enemy(rules):
    rule = {"name": "Bold", "for": SCAUR, "when": "not against Relief column", "add": {"attack": 1}}
    secret = battle_of(armies(rules, RELIEF, relief=True) | {"house_rules": [rule]})
    assert "relief column" not in repr((papers(secret, SCAUR), secret.view(SCAUR))).lower()


def test_a_side_cannot_take_back_the_step_that_sprang_a_secret():
    battle = battle_of(armies("orders", TREACHERY | {"when": "turn 1"}))
    play_until(battle, lambda: fired(battle))
    assert not any(battle.can_undo(seat) for seat in battle.sides)


@pytest.mark.slow
def test_a_faction_sees_the_same_war_without_the_army_that_is_to_land():
    without = shipped("wend-valley")
    late = without["factions"][1]["armies"].pop(1)["name"]
    landing = {"name": "The landing", "when": "day 3", "arrive": late, "secret": True}
    secret, plain = battle_of(shipped("wend-valley", landing)), battle_of(without)
    assert warroom.odds(secret, seat="side1", trials=1) == warroom.odds(
        plain, seat="side1", trials=1
    )
    assert_alike_until_it_fires(secret, plain, [Seat.SIDE1, Seat.AUDIENCE])
    assert (len(fired(secret, "side1")), len(fired(secret, "side2"))) == (0, 1)
