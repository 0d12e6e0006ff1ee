import pytest

import warroom
from warroom.campaign.book.country import Country
from warroom.campaign.generating import Recipe, made_up
from warroom.campaign.scenario.region import Region

NAMES = [f"House {letter}" for letter in "ABCDEFGHIJKL"]


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(8, 8), (22, 16), (9, 40), (45, 8)])
@pytest.mark.parametrize("seed", range(5))
def test_a_made_up_region_is_sound_and_roads_join_all_its_places(width, height, seed):
    found = made_up(Recipe(seed=seed, width=width, height=height), [0, 0, 1, 1, None])
    country = Country(region := Region.model_validate(found.map))
    assert (len(region.rows[0]), len(region.rows)) == (width, height)
    sites = [region.hex(each.at) for each in found.sites]
    assert len({*sites}) == len({each.name for each in found.sites}) == 5
    reached = [sites[0]]
    for at in reached:
        reached += [to for start, to in country.roads if start == at and to not in reached]
    assert {*sites} <= {*reached}


def test_every_river_ends_in_water_or_in_another_river():
    region = Region.model_validate(made_up(Recipe(width=40, height=30), []).map)
    assert len(region.rivers) > 2
    for index, (*_, mouth) in enumerate(region.rivers):
        joins = any(mouth in other for other in region.rivers[:index])
        assert joins or region.mark(region.hex(mouth, on_land=False)) == "~"


def test_the_same_seed_gives_the_same_war_and_another_seed_another():
    first, again, other = (warroom.quick_campaign("Ash", "Elm", seed=each) for each in (4, 4, 5))
    assert first.model_dump() == again.model_dump()
    assert first.map.rows != other.map.rows


@pytest.mark.parametrize("count", [2, 3, 12])
def test_the_factions_of_a_quick_campaign_begin_as_equals(count):
    war = warroom.quick_campaign(*NAMES[:count], troops=1001, seed=count)
    assert war.side_names == tuple(NAMES[:count])
    for faction in war.factions:
        assert sum(army.troops for army in faction.armies) == 1001
        held = {each.name: each.worth for each in war.places if each.held_by == faction.name}
        assert sum(held.values()) == 6
        assert all(army.at in held for army in faction.armies)
    assert warroom.Battle(war).is_war


@pytest.mark.parametrize(
    ("names", "keys", "said"),
    [
        (["Ash"], {}, "Name from 2 to 12 factions, not 1"),
        ([*NAMES, "Ash"], {}, "not 13"),
        (["Ash", "ash"], {}, "is used twice"),
        (["Ash", "Elm"], {"rules": "fudg"}, "fudge"),
        (["Ash", "Elm"], {"width": 201}, "200"),
        (NAMES, {"width": 8, "height": 8}, "not 48. Make it larger"),
    ],
)
def test_a_quick_campaign_that_cannot_be_made_says_why(names, keys, said):
    with pytest.raises(warroom.WarroomError, match=said):
        warroom.quick_campaign(*names, **keys)
