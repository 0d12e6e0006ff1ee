"""House rules in armies, next battles, campaigns and the lab, and what is said of them."""

import json
from random import Random

import pytest

import warroom
from tests.scripted import battle_of
from warroom.analysis.playtests.games import Game
from warroom.analysis.playtests.variation import read_axis, variants
from warroom.armies.fielding import armies_of
from warroom.bots import opponents
from warroom.campaign.book.battles import GiveResult
from warroom.campaign.quick import QuickCampaign
from warroom.cli.main import run
from warroom.engine.errors import BadInput
from warroom.engine.simulation import QuickTable
from warroom.files import cards, scenarios, survivors
from warroom.play.registry import field_armies, read_scenario, rule_set, rules_for
from warroom.web.api.quick import QuickBattle

DOWNHILL = {"name": "Downhill charge", "when": ["charging", "higher"], "add": {"attack": 2}}
BOAR_SPEARS = {"name": "Boar spears", "for": "Foresters", "add": {"damage": 2}}
WALL = {"name": "Locked shields", "when": "in a shield wall", "add": {"attack": 1}}


def own_units(*rules, rows=None):
    red = [
        {"name": "Foresters", "type": "archers", "strength": 200, "at": "C7", "tags": "woodsmen"},
        {"name": "Tenants", "type": "levy", "at": "F7"},
    ]
    sides = [
        {"name": "Red", "units": red},
        {"name": "Blue", "units": [{"type": "levy", "at": "D2"}]},
    ]
    drawn = {"rows": rows or ["." * 8] * 7 + ["^" * 8]}
    return {"rules": "grid", "map": drawn, "sides": sides, "house_rules": [*rules]}


def armies(*rules, under="grid"):
    red = [
        {"name": "Foresters", "troops": 200, "kind": "archers", "tags": ["woodsmen"]},
        {"name": "Tenants", "troops": 100},
    ]
    sides = [
        {"name": "Red", "army": red},
        {"name": "Blue", "army": [{"name": "Mob", "troops": 300}]},
    ]
    return {"rules": under, "sides": sides, "house_rules": [*rules]}


def names(scenario):
    return [each.name for each in scenario.house_rules]


def served(scenario, rule):
    """The units that a grid rule is for."""
    rules = rules_for(scenario)
    field = rules.battlefield(rules.start())
    mine = (
        u for u in field.units if rule in [r.name for r in rules.setting.house.of(field.labels(u))]
    )
    return [field.stats(unit).group for unit in mine]


@pytest.mark.parametrize("stated", [own_units, armies])
@pytest.mark.parametrize("word", ["Foresters", "archers", "Woodsmen"])
def test_a_rule_finds_every_part_of_a_body_by_its_name_its_type_or_its_tag(stated, word):
    scenario = read_scenario(stated(BOAR_SPEARS | {"for": word}))
    assert {name.split()[0] for name in served(scenario, "Boar spears")} == {"Foresters"}
    assert len(served(scenario, "Boar spears")) >= 2


@pytest.mark.parametrize("stated", [own_units, armies])
def test_an_unknown_unit_gets_a_suggestion_at_the_rule_as_it_was_written(stated):
    with pytest.raises(BadInput, match='Did you mean "Foresters"') as refused:
        read_scenario(stated("field rules", BOAR_SPEARS | {"for": "Forresters"}))
    assert refused.value.problems[0].path == ("house_rules", 1, "for", 0)


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ({"when": "charging, shooting"}, '"charging" and "shooting" never hold together'),
        ({"when": "engaged, not engaged"}, '"engaged" and "not engaged" never hold together'),
        ({"when": "in woods"}, 'no terrain called "woods"'),
        ({"for": "ogres"}, 'no unit called "ogres"'),
        ({"when": "against cavalry"}, "no unit is cavalry"),
        ({"when": "behind defences"}, "no terrain on the map has a `defence`"),
        ({"for": "Blue", "when": "shooting"}, "none of its units can shoot"),
        ({"when": "from turn 31"}, "ends with turn 30"),
        ({"when": "charging", "add": {"move": 1}}, "never apply to move"),
        ({"add": {"attack": 0}}, "changes nothing"),
    ],
)
def test_a_rule_that_can_never_apply_gets_a_warning(rule, why):
    scenario = read_scenario(own_units({"name": "Idle", "add": {"attack": 1}} | rule))
    (warning,) = rules_for(scenario).all_warnings()
    assert warning.startswith('The house rule "Idle" can never apply')
    assert why in warning


def test_sound_rules_and_shipped_sets_get_no_warning():
    assert not rules_for(read_scenario(own_units("field rules", DOWNHILL, WALL))).all_warnings()


def test_check_and_the_printed_cards_list_the_rules(tmp_path, capsys):
    (path := tmp_path / "a.json").write_text(json.dumps(own_units(DOWNHILL, BOAR_SPEARS)))
    assert run(["check", str(path)]) == 0
    assert "charging and higher" in capsys.readouterr().out
    page = cards.to_html(battle_of(own_units(DOWNHILL, BOAR_SPEARS | {"name": "<b>Boar"})), "gm")
    assert "It is on raised ground" in page
    assert "&lt;b&gt;Boar" in page
    assert "<b>Boar" not in page


def test_the_schema_offers_every_declared_value_and_situation():
    model = rule_set("grid").scenario_model
    offered = json.dumps(model.model_json_schema()["properties"]["house_rules"])
    for each in (*model.declared.values, *model.declared.situations, *model.declared.sets):
        assert json.dumps(each.description) in offered


@pytest.mark.parametrize("stated", [own_units, armies])
def test_the_lab_varies_an_amount_of_an_own_rule_or_a_shipped_one(stated):
    scenario = read_scenario(stated("field rules", DOWNHILL | {"multiply": {"damage": 2}}))

    def tried(axis, rule, part, value):
        cells = (each.scenario.house_rules for each in variants(scenario, [read_axis(axis)]))
        return [getattr(r, part)[value] for rules in cells for r in rules if r.name == rule]

    assert tried("Downhill charge.attack=0,2,4", "Downhill charge", "add", "attack") == [0, 2, 4]
    assert tried("downhill charge.damage=1,1.5", "Downhill charge", "multiply", "damage") == [
        1,
        1.5,
    ]
    assert tried("Height.attack=1,9", "Height", "add", "attack") == [1, 9]


def test_a_playtest_counts_a_rule_once_for_each_blow_that_it_is_in():
    rule = {"name": "Keen", "for": "Blue", "when": "in melee", "add": {"attack": 1, "damage": 1}}
    stated = own_units(rule) | {"options": {"critical": 21}}
    stated["sides"][1]["units"][0]["at"] = "F6"
    rules = rules_for(read_scenario(stated))
    game, kinds = Game(rules, opponents.pair("baseline,baseline"), "1"), []
    game.listen = lambda told: kinds.append(told.kind)
    game.play()
    assert game.fired == {"Keen": sum(map(kinds.count, ("attack", "charge", "break")))}
    assert game.fired["Keen"] > 1


def test_armies_leave_out_what_their_rule_set_cannot_play_and_keep_it_for_another():
    scenario = read_scenario(armies("field rules", WALL, under="fudge"))
    assert names(scenario) == []
    notes = " ".join(scenario.fielding.notes)
    assert '"field rules" are not shipped for fudge' in notes
    assert 'does not count under fudge, which has no "in a shield wall"' in notes
    assert {"Height", "Locked shields"} < {*names(field_armies(armies_of(scenario), "grid"))}


def test_a_word_that_no_rule_set_has_is_a_slip_in_a_battle_of_armies_too():
    with pytest.raises(BadInput, match='Did you mean "charging"'):
        read_scenario(armies(DOWNHILL | {"when": "chargin"}))


@pytest.mark.parametrize("stated", [own_units, armies])
def test_a_scenario_with_house_rules_is_written_and_read_back_the_same(stated):
    scenario = read_scenario(stated("field rules", DOWNHILL, BOAR_SPEARS))
    assert scenarios.parse(scenarios.to_yaml(scenario), "a.yaml") == scenario


@pytest.mark.parametrize("stated", [own_units, armies])
@pytest.mark.parametrize("rules", [None, "grid"])
def test_survivors_keep_their_rules_and_a_rule_for_the_fallen_does_no_harm(stated, rules):
    battle = battle_of(stated("field rules", BOAR_SPEARS, WALL | {"for": "Tenants"}))
    field = battle.rules.battlefield(battle.position().state)
    for unit in [each for each in field.units if field.stats(each).group.startswith("Tenants")]:
        battle.act("gm", "edit-unit", {"strength": 0}, unit=unit.id)
    after = survivors.sequel(battle, rules=rules).scenario
    assert names(after) == names(battle.scenario)
    assert len(served(after, "Boar spears")) >= 2
    assert served(after, "Locked shields") == []


def test_a_quick_battle_takes_field_rules():
    sides = [{"name": name, "troops": 500, "quality": "regular"} for name in "AB"]
    quick = QuickBattle(rules="grid", sides=sides, house_rules=["field rules"])
    assert "Height" in names(quick.scenario())


def test_a_battle_that_a_war_brings_about_has_the_wars_house_rules():
    class BattleIsDueError(Exception):
        pass

    class UntilABattle(QuickTable):
        def choose(self, choice):
            if isinstance(choice, GiveResult):
                raise BattleIsDueError(choice.scenario())
            return super().choose(choice)

    stated = scenarios.without_defaults(warroom.load("wend-valley"))
    war = rules_for(read_scenario(stated | {"rules": "grid", "house_rules": ["field rules", WALL]}))
    state, table = war.start(), UntilABattle(Random(1))
    with pytest.raises(BattleIsDueError) as due:
        while not war.outcome(state):
            state = war.beat(state, table)
    assert {"Height", "Locked shields"} < {*names(read_scenario(due.value.args[0]))}


def test_a_campaign_passes_its_rules_on_and_warns_of_those_that_its_battles_cannot_play():
    def war(rules):
        own = ["field rules", WALL | {"for": "B"}]
        return QuickCampaign(factions=("A", "B"), rules=rules, seed=1, house_rules=own).stated()

    campaign = read_scenario(war("grid"))
    assert not rules_for(campaign).all_warnings()
    battle = read_scenario(armies() | campaign.house_rules_of_battles)
    assert {"Height", "Locked shields"} < {*names(battle)}
    assert not rules_for(battle).all_warnings()
    assert len(rules_for(read_scenario(war("fudge"))).all_warnings()) == 2
    with pytest.raises(BadInput, match="not a side"):
        warroom.quick_campaign("A", "B", rules="grid", house_rules=[WALL | {"for": "Nobody"}])
