from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaign.wars import army, begin, find, pass_days, state, told, where
from warroom.engine.errors import Illegal
from warroom.rules.yfb.book.march import Column, stages
from warroom.rules.yfb.scenario.legs import Leg, Pace

TERRAINS = {
    ".": "open",
    ",": "light foliage",
    "t": "light forest",
    "T": "heavy forest",
    "^": "light forest",
    "M": "mountains",
    "%": "swamp",
    ":": "harsh",
}


@pytest.mark.slow
@given(
    st.lists(st.tuples(st.sampled_from([*TERRAINS]), st.booleans()), min_size=1, max_size=14),
    st.sampled_from([*Pace]),
    st.booleans(),
    st.booleans(),
    st.sampled_from([5, 15, 45, 100]),
)
def test_a_march_takes_the_days_that_the_book_gives_for_its_legs(hexes, pace, mounted, forced, km):
    legs = [
        Leg(km=km, terrain=TERRAINS[mark], fords=int(ford), forced=forced) for mark, ford in hexes
    ]
    days = ceil(stages(legs, Column(pace, mounted, 2, None))[-1].end.days)
    rivers = [[f"A{row}"] for row, (_, ford) in enumerate(hexes, 2) if ford]
    rows = [".", *(mark for mark, _ in hexes), "~", "~", "~", "."]
    host = army("Host", "A1", 10, pace=pace.value, kind="horse" if mounted else "foot")
    options = {"desertion": 0, "starvation": 0}
    war = begin(
        rows,
        [host],
        [army("Far", f"A{len(rows)}")],
        region={"km": km, "rivers": rivers},
        options=options,
    )
    goal = f"A{len(hexes) + 1}"
    pass_days(war, 1, Valmark=f"Host: march {goal}" + ", forced" * forced)
    while where(war, "Host") != goal:
        pass_days(war)
    assert state(war).day - 1 == days


def lane(marks, **keys):
    """A column of hexes, with the enemy out of the way beyond water."""
    rows = [*marks, "~", "~", "~", "."]
    return begin(rows, [army("Host", "A1")], [army("Far", f"A{len(rows)}")], **keys)


def test_a_road_cancels_the_swamp_and_bridges_the_river():
    region = {"roads": [["A1", "A2", "A3", "A4"]], "rivers": [["A3"]]}
    assert where(pass_days(lane(".%%%%", region=region), Valmark="Host: march A5"), "Host") == "A4"


def test_foraging_halves_the_march():
    assert where(pass_days(lane("." * 9), 2, Valmark="Host: march A9, foraging"), "Host") == "A4"


def test_a_forced_march_tires_an_army_until_it_has_rested_a_day():
    war = pass_days(lane("." * 4), 2, Valmark="Host: march A4, forced")
    assert war.view().picture.counters[0].tags == ("tired",)
    assert pass_days(war, Valmark="Host: rest").view().picture.counters[0].tags == ()


def test_the_route_goes_round_a_swamp_where_that_is_quicker():
    war = begin(
        ["..", "%.", "%.", "%.", "..", "~~", "~~", ".."], [army("Host", "A1")], [army("Far", "A8")]
    )
    war.act("Valmark", "order", {"order": "march", "to": "A5"}, "1.1")
    assert [war.scenario.map.name(at) for at in find(war, "Host").route] == [
        "B1",
        "B2",
        "B3",
        "B4",
        "A5",
    ]


def test_water_is_crossed_from_a_port_at_the_speed_of_a_moderate_wind():
    rows, port = (
        [".", *"~" * 15, ".", "~", "~", "."],
        {"name": "Cove", "at": "A1", "held_by": "Valmark"},
    )
    factions = [army("Host", "A1")], [army("Far", "A20")]
    with pytest.raises(Illegal, match="no way by land"):
        pass_days(begin(rows, *factions, places=[port]), Valmark="Host: march A17")
    with pytest.raises(Illegal, match="no boats"):
        pass_days(begin(rows, *factions, places=[port]), Valmark="Host: sail A17")
    war = pass_days(
        begin(rows, *factions, places=[port | {"port": True}]), Valmark="Host: sail A17"
    )
    assert where(war, "Host") == "A9"  # 120 km
    assert told(pass_days(war), "arrival") == ["Host reached A17."]


def test_ordinary_troops_can_pay_for_two_days_of_a_magic_road():
    region = {"km": 100, "magic_roads": [[f"A{row}" for row in range(1, 7)]]}
    with pytest.raises(Illegal, match="too little Magic"):
        pass_days(lane("." * 6, region=region), Valmark="Host: magic road A6")
    assert (
        where(pass_days(lane("." * 6, region=region), 2, Valmark="Host: magic road A5"), "Host")
        == "A5"
    )
