from warroom.files.armies import fielded, unplaced

SIDE = {
    "name": "Red",
    "zone": "A1:C3",
    "units": [{"name": "Pikes", "at": "B2", "facing": "north", "weapon": {"damage": "d6"}}],
}
ARMY = {"name": "Red", "units": [{"name": "Pikes", "weapon": {"damage": "d6"}}]}


def test_an_army_keeps_all_but_its_places():
    assert unplaced("grid", SIDE) == ARMY


def test_an_army_takes_the_ground_of_the_side_that_it_replaces():
    assert fielded("grid", ARMY, {"name": "Blue", "zone": "A8:C9"}) == ARMY | {"zone": "A8:C9"}
