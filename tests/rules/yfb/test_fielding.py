from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

import warroom
from tests.armies.generated import battle_of
from tests.conformance.driving import step
from tests.rules.yfb.armies import battle, ending, fight, stat
from warroom.analysis.playtests.games import Game
from warroom.app.roles import Role
from warroom.armies.survivors import regiments, survivors
from warroom.bots import opponents
from warroom.engine.accounts import Account
from warroom.engine.errors import BadInput
from warroom.engine.seats import Seat
from warroom.files.survivors import sequel
from warroom.play.registry import rules_for


def foot(troops=1000, **keys):
    return {"name": "Foot", "troops": troops, **keys}


def fielded(*army, **keys):
    return battle_of("yfb", [*army], [foot()], **keys)


def army_of(war, side):
    position = war.position()
    return survivors(war.rules, position.state, position.outcome, side).army


@pytest.mark.parametrize(
    ("keys", "might", "magic"),
    [
        ({}, 10, 5),
        ({"quality": "Poor"}, 5, 2.5),
        ({"quality": "Great", "armour": "heavy"}, 24, 12),
        ({"kind": "horse"}, 13, 6.5),
        ({"kind": "mages"}, 5, 50),
        ({"kind": "monsters", "worth": 2}, 19, 0),
        ({"condition": "shaken"}, 8, 4),
    ],
)
def test_a_thousand_troops_are_fielded_by_the_table(keys, might, magic):
    war = warroom.Battle(fielded(foot(**keys), scale=100))
    assert (stat(war)[0], stat(war, "magic")[0]) == (might, magic)


def test_the_larger_army_comes_to_might_20_and_a_generals_skill_gives_strategy():
    led = {"general": {"skill": "Good"}, "regiments": [foot(4000)]}
    war = warroom.Battle(battle_of("yfb", led, [foot()]))
    assert war.scenario.fielding.scale == 200
    assert (stat(war), stat(war, "strategy")) == ((20, 5), (15, 10))


def test_a_fielded_army_may_gamble_half_its_might_and_one_by_the_book_all():
    def stake(war):
        question = war.questions("side1")[0]
        return next(each.high for each in question.form if each.name == "gamble")

    assert stake(warroom.Battle(fielded(foot(2000), scale=100, options={"spells": False}))) == 10
    assert stake(battle({"might": 20}, {"might": 10})) == 20


@pytest.mark.parametrize("seed", range(5))
def test_a_close_battle_lasts_some_rounds_and_leaves_some_of_the_loser_alive(seed):
    played = rules_for(battle_of("yfb", [foot(2400)], [foot(2000)]))
    game = Game(played, opponents.pair("drill"), str(seed))
    loser = 1 - game.play().winner
    assert game.state.rounds > 1
    assert game.state.armies[loser].fled > 0


def test_a_dragon_flies_and_frightens_and_only_mages_know_spells():
    dragon = foot(1, name="Cinder", kind="monsters", worth=316, flies=True, fearsome=True)
    ours, theirs = fielded(dragon, foot(100, kind="mages"), scale=100).sides
    assert (ours.units[0].might, ours.units[0].arm, ours.units[0].fear) == (3, "aerial", 3)
    assert (ours.spells, theirs.spells) == (None, ("none",))


def test_many_small_regiments_get_a_finer_scale_and_any_overstatement_is_said():
    bands = [foot(10, name=f"Band {number}") for number in range(50)]
    assert stat(warroom.Battle(fielded(*bands))) == (25, 50)
    (note,) = fielded(*bands, scale=100).fielding.notes
    assert "Valmark has Might 25 where its numbers give 5" in note


def test_a_scale_that_makes_too_much_might_is_refused_with_the_least_that_would_do():
    with pytest.raises(BadInput, match="scale of 50 or more"):
        fielded(foot(500_000), scale=1)


def test_walls_make_a_siege_with_stores_and_engines():
    host = {"stores": 4, "regiments": [foot(), foot(200, name="Rams", kind="engines")]}
    scenario = battle_of("yfb", host, [foot()], scale=100, field={"held_by": "Sarn", "walls": 15})
    besieger, garrison = scenario.sides
    assert (scenario.siege.garrison, scenario.siege.cpd) == ("Sarn", 15)
    assert (besieger.stores, besieger.engines, garrison.stores) == (4 * 12, 2 * 2, 30 * 10)
    assert army_of(warroom.Battle(scenario), 1).stores == 30


def test_whoever_holds_rough_ground_has_the_better_of_it():
    sides = fielded(foot(), field={"ground": "hills", "held_by": "Sarn"}).sides
    assert [each.circumstances for each in sides] == [
        ("difficult ground",),
        ("ground well scouted",),
    ]


BOWS = {"name": "Bows", "troops": 400, "arm": "missile", "spirit": "normal", "characters": "Wren"}
SPEARS = {"name": "Spears", "troops": 400, "quality": "very good"}
WYRM = {"name": "Wyrm", "might": 3, "fear": 2, "arm": "aerial"}


def test_a_side_of_these_rules_own_units_gives_an_army():
    war = battle({"units": [BOWS, SPEARS, WYRM]}, {"might": 6})
    assert [(r.troops, r.kind, r.quality, r.worth_of_one) for r in army_of(war, 0).regiments] == [
        (400, "archers", "Fair", 1),
        (400, "foot", "Great", 1),
        (1, "monsters", "Fair", 300),
    ]
    assert army_of(war, 1).troops == 600


def test_a_unit_too_small_for_a_half_point_shares_its_armys_fate():
    units = [{"name": name, "troops": 10} for name in ("Cooks", "Grooms", "Pages")]
    war = battle({"units": units}, {"might": 6})
    assert army_of(war, 0).troops == 30
    assert army_of(fight(war), 0) is None


def test_a_unit_that_changes_sides_takes_what_is_its_own_and_leaves_its_dead():
    war = fight(battle({"units": [BOWS, SPEARS]}, {"might": 12}))
    assert stat(war) == (9, 6)
    war.act("gm", "leave-side1-1", "changes-sides")
    assert (stat(war), stat(war, "missile"), stat(war, "magic")) == ((6, 9), (0, 3), (0, 4))
    red, blue = fight(war).muster()
    assert (red.units[0].fate, red.units[0].account) == ("left", Account(4, dead=1, left=3))
    assert (blue.units[1].came_from, blue.units[1].characters) == (0, ("Wren",))


def test_a_great_being_that_changes_sides_is_still_one_monster():
    war = battle({"units": [SPEARS, WYRM]}, {"might": 6})
    war.act("gm", "leave-side1-2", "changes-sides")
    wyrm = army_of(war, 1).regiments[1]
    assert (wyrm.troops, wyrm.worth_of_one, wyrm.flies, stat(war, "fear")) == (1, 300, True, (0, 2))


@pytest.mark.parametrize("siege", [None, True])
def test_an_army_whose_last_unit_marches_off_has_withdrawn(siege):
    war = battle({"might": 6}, {"might": 6}, siege=siege)
    war.act("gm", "leave-side1-1", "leaves")
    assert ending(war) == ("Blue", "withdrew")
    assert war.muster()[0].account == Account(6, left=6)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 3)
@given(st.sampled_from([None, {"cpd": 5, "relief": 6}]), st.integers(0, 9999))
def test_accounts_balance_however_units_come_and_go(siege, seed):
    side = {"units": [BOWS, SPEARS, WYRM], "morale": 2, "magic": 12, "stores": 20}
    war, rng = battle(side, side, options={"spells": True}, siege=siege), Random(seed)
    while not war.outcome and rng.random() < 0.95:
        luck, at, might = rng.random(), rng.randint(0, 1), rng.randint(1, 40) / 2
        if luck < 0.25:
            offer = rng.choice([each for each in war.acts() if each.key.startswith("leave")])
            war.act("gm", offer.key, rng.choice(["leaves", "changes-sides"]))
        elif luck < 0.32:
            war.act("gm", "reinforce", {"side": f"side{at + 1}", "might": might})
        elif luck < 0.4 and 2 * might != war.position().state.armies[at].might:
            war.act("gm", f"edit-side{at + 1}", {"might": might})
        else:
            step(war, rng)
    position = war.position()
    for at, army in enumerate(war.muster()):
        assert Account.total(unit.account for unit in army.units) == army.account
        people = regiments(war.rules, position.state, position.outcome, at)
        for each in (*army.units, *people):
            began, joined, *ends = astuple(each.account)
            assert began + joined == sum(ends) and min(joined, *ends) >= 0
    assert not any("left out" in note for note in sequel(war).notes)


def test_a_solo_player_is_not_shown_the_names_of_a_hidden_enemys_units():
    war = battle({"units": [SPEARS]}, {"units": [WYRM]})
    titles = " ".join(each.title for each in Role(Seat.SIDE1, (Seat.SIDE1,), gm=True).acts(war))
    assert "Spears" in titles and "Wyrm" not in titles


def test_the_acts_that_make_like_named_units_leave_say_whose_they_are():
    titles = [
        each.title for each in battle({"might": 6}, {"might": 6}).acts() if "leave" in each.key
    ]
    assert ["of Red" in titles[0], "of Blue" in titles[1]] == [True, True]
