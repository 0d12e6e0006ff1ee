"""Scripts run: the action, the enemy's choice, the two Dexterity rolls, then any ranged damage."""

from tests.rules.grid.field import Field, do, duel

BACK = do("skirmish", to="K14")


def test_an_enemy_that_passes_its_check_lets_the_skirmisher_go():
    field = duel().play(BACK, "hold", 10)
    assert (field.at(1), field.at(2), field.strengths) == ("K14", "K10", [100, 100])


def test_an_enemy_that_fails_its_check_pursues():
    assert duel().play(BACK, "hold", 9, 10, 10).at(2) == "K12"


def test_the_skirmisher_deals_one_casualty_a_degree_past_any_armour_and_gets_clear():
    field = duel({"dexterity": 3}, {"armour": 9}).play(BACK, "pursue", 14, 10)
    assert (field.strengths, field.at(2)) == ([100, 97], "K12")


def test_a_beaten_skirmisher_takes_one_a_degree_and_may_be_caught_up_with():
    field = duel().play(BACK, "pursue", 6, 10)
    assert (field.strengths, field.at(2)) == ([98, 100], "K13")


def test_each_side_with_a_loaded_ranged_weapon_adds_its_damage_less_armour():
    red, blue = {"ranged": "d8, 100 m, reload 1", "armour": 2}, {"ranged": "d6, 50 m", "armour": 1}
    field = duel(red, blue).play(BACK, "pursue", 14, 10, 7, 5)
    assert (field.strengths, field[1].unloaded) == ([100 - 3, 100 - 2 - 6], 2)
    assert duel(red).set(1, unloaded=2).play(BACK, "pursue", 14, 10).strengths == [100, 98]


def test_a_skirmisher_moves_half_and_must_get_clear():
    assert "moves 3 cells" in duel().refusal("skirmish", to="K15")
    assert "must get clear" in duel().refusal("skirmish", to="J11")


def test_an_enemy_that_another_unit_holds_cannot_pursue():
    assert Field([{"at": "K11"}, {"at": "K9"}], {"at": "K10"}).play(BACK).at(1) == "K14"


BOWS = {"ranged": "d8, 100 m, reload 1"}


def test_skirmishers_with_a_loaded_ranged_weapon_shoot_an_enemy_that_holds():
    field = duel(BOWS, {"ranged": "d6, 50 m", "armour": 2}).play(BACK, "hold", 10, 7)
    assert (field.strengths, field.at(2)) == ([100, 95], "K10")
    assert (field[1].unloaded, field[2].unloaded) == (2, 0)
    assert "Red slipped away to K14, shooting at Blue: dealt 5 casualties." in field.table.story
    assert duel(BOWS).set(1, unloaded=2).play(BACK, "hold", 10).strengths == [100, 100]


def test_they_shoot_an_enemy_that_cannot_pursue_and_may_rout_it():
    field = Field([{"at": "K11", **BOWS}, {"at": "K9"}], {"at": "K10"}).set(3, strength=52)
    field.play(BACK, 3, 9)
    assert (field[3].strength, field[3].fleeing) == (49, True)


def test_the_outlook_of_a_skirmish_counts_the_shot_at_an_enemy_that_stays():
    def outlook(field):
        choice = field.choice()
        return {each.label: each.text for each in choice.outlook(choice.accept(BACK))}

    assert outlook(duel(BOWS))["If they hold, they lose"] == "4.5"
    held = outlook(Field([{"at": "K11", **BOWS}, {"at": "K9"}], {"at": "K10"}))
    assert (held["It shoots at"], held["They lose"]) == ("Blue", "4.5")
