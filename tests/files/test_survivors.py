import pytest

import warroom
from tests.fought import begun, every_example, fought
from warroom.bots import opponents
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.files import documents, scenarios, survivors
from warroom.files.rosters import writing


@pytest.mark.slow
@every_example
def test_the_survivors_of_every_example_fight_again(name):
    written = scenarios.to_yaml(survivors.sequel(fought(name)).scenario)
    battle = warroom.Battle(scenarios.parse(written, "next.yaml"), seed=1)
    assert battle.questions()
    if not battle.rules.needs_people:
        battle.play_on(opponents.every_seat(), beats=20)
        assert battle.record.moment() > 0


@pytest.mark.slow
@pytest.mark.parametrize("kind", writing.FORMATS)
@pytest.mark.parametrize("name", ["giants", "tern-ford", "hexford", "orchard", "barrow-gap"])
def test_a_roster_of_survivors_musters_the_same_army_as_the_next_scenario(name, kind, tmp_path):
    battle = fought(name)
    side, sequel = survivors.standing_sides(battle)[0], survivors.sequel(battle).scenario
    roster_file = tmp_path / f"left.{kind}"
    roster_file.write_bytes(writing.dump(survivors.roster(battle, side), sequel.rules, kind))
    data = sequel.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
    data["sides"][side]["units"] = roster_file.name
    (tmp_path / "next.yaml").write_text(documents.to_yaml(data), encoding="utf-8")
    from_file = warroom.Battle(warroom.load(tmp_path / "next.yaml"))
    assert from_file.muster() == warroom.Battle(sequel).muster()


def test_the_dead_are_gone_and_the_leader_and_the_characters_stay():
    red = {"name": "Red", "leader": {"name": "Odrec", "tactics": "Fair"}, "characters": ["Ann"]}
    sides = [each | {"training": "Fair", "troops": 1000} for each in (red, {"name": "Blue"})]
    options = {"casualties": True}
    battle = begun(rules="fudge", options=options, sides=sides)
    battle.play_on(dice=[*Seat], routine=[*Seat], totals=[-2, 0], beats=1)
    army = survivors.army(battle, 0)
    assert army["leader"]["name"] == "Odrec"
    # A Fair result kills a twentieth of one's own number.
    assert (army["troops"], army["characters"], army["training"]) == (950, ["Ann"], "Fair")
    assert "units" not in army


def test_an_army_that_was_reinforced_goes_on_as_units():
    sides = [{"name": name, "training": "Fair", "troops": 1000} for name in ("Red", "Blue")]
    sides[0]["characters"] = ["Ann"]
    battle = begun(rules="fudge", sides=sides)
    act = next(each for each in battle.acts() if "reinforce" in each.key)
    battle.act("gm", act.key, {"side": "Red", "name": "Horse", "troops": 200, "training": "Good"})
    army = survivors.army(battle, 0)
    left = [(unit["troops"], unit.get("characters")) for unit in army["units"]]
    assert left == [(1000, ["Ann"]), (200, None)]
    assert not {"troops", "characters"} & {*army}


def test_a_character_stays_with_the_second_of_two_units_of_one_name():
    red = {"name": "Red", "characters": ["lord"], "units": ["levy", "levy", "levy"]}
    battle = begun(rules="orders", sides=[red, red | {"name": "Blue"}])
    battle.act("gm", "edit-AC1", {"joined": "A2"}, unit="AC1")
    next_battle = warroom.Battle(survivors.sequel(battle).scenario)
    assert next_battle.position().state.characters[0].joined == 1


def test_might_stated_outright_does_not_hide_the_losses():
    battle = fought("two-banners")
    (side,) = survivors.standing_sides(battle)
    before, after = battle.rules.scenario.sides[side].might, battle.muster()[side].stats
    next_battle = warroom.Battle(survivors.sequel(battle).scenario)
    assert next_battle.muster()[side].stats["might"] == before - after["dead"] < before


def test_an_army_that_was_wiped_out_has_no_roster_and_is_replaced_by_a_fresh_one():
    battle = fought("two-banners")
    lost = 1 - survivors.standing_sides(battle)[0]
    with pytest.raises(WarroomError, match="Nothing is left of"):
        survivors.roster(battle, lost)
    sequel = survivors.sequel(battle)
    assert sequel.scenario.sides[lost] == battle.rules.scenario.sides[lost]
    assert "a fresh army takes its place" in sequel.notes[0]


def test_one_sides_survivors_may_meet_a_fresh_enemy():
    battle = fought("giants")
    first, second = survivors.sequel(battle, [1]).scenario.sides
    assert first == battle.rules.scenario.sides[0]
    assert sum(unit.troops for unit in second.units) == battle.muster()[1].stats["troops"] < 1600
