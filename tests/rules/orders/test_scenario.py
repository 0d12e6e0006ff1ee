"""Scenarios as people write them, and what the GM may do to a battle."""

import pytest

import warroom
from tests.rules.orders.fields import LORD, Field, scenario, unit
from tests.scripted import battle_of, give
from warroom.engine.errors import BadInput
from warroom.files.examples import examples
from warroom.play.registry import read_scenario, rules_for

BLUE = [unit("levy", 30, 8), unit("levy", 40, 8), unit("levy", 50, 8)]


def figures(entry):
    return battle_of(scenario([entry], BLUE)).muster()[0].units[0].stats


def test_a_unit_takes_what_it_leaves_out_from_the_army_lists():
    stats = figures({"Type": "Heavy-Foot", "stands": "2", "move": "15cm"})
    assert [stats[key] for key in ("stands", "intelligence", "move", "attacks", "save")] == [
        2,
        4,
        5.91,
        3,
        4,
    ]


@pytest.mark.parametrize(
    ("typed", "save"),
    [("5+", 5), (5, 5), (5.0, 5), ("5 +", 5), ("None", None), ("-", None), (0, None)],
)
def test_a_save_is_read_however_it_is_typed(typed, save):
    assert figures({"type": "knights", "save": typed})["save"] == save


@pytest.mark.parametrize(
    ("red", "keys", "message"),
    [
        ([{"type": "spermen"}], {}, 'units.1..type: .*Did you mean "spearmen"'),
        ([{"name": "Mob"}], {}, "a `type`.* or an `intelligence`"),
        ([{"intelligence": 7}], {}, "The limit is 6"),
        ([unit("levy", 30, 30), unit("levy", 33, 30)], {}, r"units.2..at: .*overlap Levy \(A1\)"),
        ([unit("levy", 2, 30)], {}, "off the table"),
        ([{"type": "levy", "stand_width": 40}], {}, "Write the unit too, as 40mm"),
        ([{"type": "levy", "stands": 6, "stand_depth": 8}] * 7, {}, "no room"),
        (["levy"], {"leaders": [LORD | {"joins": "Levi"}]}, 'Did you mean "Levy"'),
        (["levy"], {"leaders": [LORD | {"general": True}] * 2}, "one general"),
        (
            ["levy"],
            {"terrain": [{"kind": "water", "circle": "30,40", "radius": 1}]},
            "characters.1..at: .*impassable",
        ),
        (["levy"], {"objectives": [{"name": "Well"}]}, "needs a place"),
    ],
)
def test_a_fault_is_reported_with_its_place_and_cure(red, keys, message):
    with pytest.raises(BadInput, match=message):
        read_scenario(scenario(red, BLUE, **keys))


def test_the_general_is_the_character_so_marked_or_else_the_first_lord():
    def generals(*leaders):
        return [each.general for each in Field(["levy"], BLUE, leaders).state.leaders(0)]

    assert generals("hero", "lord", "lord") == [False, True, False]
    assert generals("lord", {"type": "wizard", "general": "yes"}) == [False, True]


def test_what_is_probably_not_meant_is_warned_of():
    field = Field([unit("knights", 5, 20)], BLUE, [{"type": "hero", "at": "70,47"}], points=100)
    warned = " ".join(field.rules.warnings())
    assert all(each in warned for each in ("no lord", "over the limit", "out of every character's"))


def test_the_examples_have_nothing_to_warn_of():
    ours = [warroom.load(each.name) for each in examples() if each.rules == "orders"]
    assert [warning for each in ours for warning in rules_for(each).warnings()] == []


def test_survivors_muster_again_as_they_were_left():
    battle = battle_of(scenario([unit("archers", 30, 40, cost=60), unit("levy", 40, 40)], BLUE))
    battle.act("gm", "edit-A1", {"stands": 2, "range": "50cm"}, unit="A1")
    left = battle.rules.survivors(battle.position().state)[0][0]
    assert figures(left) == battle.muster()[0].units[0].stats
    assert left["cost"] == 40


def test_a_duel_gives_each_side_stands_to_the_same_points():
    rules = Field([{"type": "knights", "cost": 90}], [{"type": "levy", "cost": 30}]).rules
    assert rules.prices() == {"Knights": 90, "Levy": 30}
    duel = battle_of({"rules": "orders"} | rules.duel("Knights", "Levy", 240))
    assert [side.stats["stands"] for side in duel.muster()] == [8, 24]


def in_combat():
    red = [unit("levy", 30, 9, characters="Tamsin"), unit("levy", 10, 40), unit("levy", 20, 40)]
    return battle_of(scenario(red, BLUE))


def to_the_fight(battle):
    while (question := battle.questions()[0]).key != "A1/fight/hit":
        give(battle, None if question.key == "draw" else "done")
    return question


def test_a_deed_lasts_for_the_turn_and_a_modifier_as_long_as_the_gm_says():
    battle = in_combat()
    battle.act("gm", "deed", {"unit": "A1", "who": "tamsin", "what": "seized the banner"})
    battle.act("gm", "modifier", {"unit": "A1", "name": "war drums", "amount": 2, "turns": 2})
    assert battle.log()[-2].event.characters == ("Tamsin",)
    for dice in ("15d6", "12d6", "6d6"):
        assert to_the_fight(battle).dice == dice
        give(battle, 0, 0)


def test_the_gm_may_overrule_hits():
    battle = in_combat()
    to_the_fight(battle)
    give(battle, 1, 1).overrule("B1/fight", 3)
    (loss,) = (line.event for line in battle.log() if line.event.kind == "stands lost")
    assert loss.numbers == {"lost": 1}


def test_an_edit_has_its_normal_consequences():
    battle = in_combat()
    with pytest.raises(warroom.Refused, match="would overlap"):
        battle.act("gm", "move", "21,40", unit="A2")
    battle.act("gm", "move", "30,20", unit="A1")
    assert not battle.position().state.units[3].contacts
    battle.act("gm", "edit-BC1", {"alive": False}, unit="BC1")
    assert battle.outcome.winner == "Red"


def test_reinforcements_come_on_at_their_own_edge():
    battle = in_combat()
    battle.act("gm", "reinforce", {"side": "Blue", "type": "trolls", "stands": 2})
    (trolls,) = (each for each in battle.view().picture.counters if each.id == "B4")
    assert (trolls.name, trolls.strength) == ("Trolls", 2)
    assert trolls.at[1] < 500


def test_a_side_may_withdraw():
    battle = in_combat()
    battle.act("Red", "withdraw-side1")
    assert (battle.outcome.winner, battle.outcome.reason) == ("Blue", "withdrew")


def test_reinforcements_have_their_types_own_stands_unless_told():
    battle = in_combat()
    battle.act("gm", "reinforce", {"side": "Blue", "type": "mire wyrm"})
    assert battle.muster()[1].units[-1].stats["stands"] == 1


def test_a_range_of_none_takes_the_bows_away():
    assert figures({"type": "archers", "range": "None"})["range"] is None


def test_shots_without_a_range_are_warned_of():
    (warning,) = Field([unit("levy", 30, 36, shots=2)], BLUE[:1], (), ["lord"]).rules.warnings()
    assert "no `range`" in warning


def test_characters_carry_their_edits_and_their_present_units_into_the_next_battle():
    leaders = [LORD | {"joins": "levy"}, {"type": "hero", "joins": "levy"}]
    battle = battle_of(scenario([unit("levy", 30, 40), unit("archers", 40, 40)], BLUE, leaders))
    battle.act("gm", "edit-A2", {"name": "The Watch"}, unit="A2")
    battle.act("gm", "edit-AC1", {"intelligence": 6, "joined": "A2"}, unit="AC1")
    battle.act("gm", "move", "20,30", unit="AC2")
    lord, hero = battle.rules.aftermath(battle.position().state, 0)["characters"]
    assert (lord["intelligence"], lord["joins"]) == (6, "The Watch")
    assert "joins" not in hero


def test_the_command_system_alone_keeps_no_hits_to_rally_from():
    battle = battle_of(scenario([unit("levy", 30, 40)], BLUE, fighting=False))
    (edit,) = (each for each in battle.acts(unit="A1") if each.key == "edit-A1")
    assert not {"taken", "save"} & {each.name for each in edit.form}


def test_a_duel_buys_and_scores_a_kind_at_the_price_that_is_tried():
    rules = rules_for(warroom.load("even-field"))
    levy, knights = rules.duel("Levy", "Knights", 174, {"Levy": 60})["sides"]
    assert [(unit["stands"], unit["cost"]) for unit in levy["units"]] == [(3, 60)] * 3
    assert [(unit["stands"], unit["cost"]) for unit in knights["units"]] == [(3, 87)] * 2
