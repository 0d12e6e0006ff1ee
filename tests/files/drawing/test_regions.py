"""A campaign's map shows what is in the picture, and nothing more."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from tests.campaign.wars import army, begin, stated
from warroom.files.drawing import Theme
from warroom.files.drawing.regions import draw_region
from warroom.play.registry import read_scenario


def drawn(war, seat):
    svg = draw_region(war.scenario, war.view(seat).picture, Theme.LIGHT, fog=seat != "gm")
    return ElementTree.fromstring(svg)


def hosts(svg):
    return [e[0].text for e in svg.iter() if e.get("class", "").split(" ")[0] == "host"]


def test_a_faction_is_drawn_its_own_armies_and_its_sightings():
    war = begin(["."] * 9, [army("<Host>", "A1")], [army("Near", "A2", 940), army("Far", "A9")])
    assert hosts(drawn(war, "gm")) == ["<Host>", "Near", "Far"]
    assert [each.split(",")[0] for each in hosts(drawn(war, "Valmark"))] == ["<Host>", "About 900"]


def test_twelve_factions_have_twelve_colours_and_twelve_emblems():
    factions = [{"name": f"House {n}", "armies": [army("Host", f"A{n}")]} for n in range(1, 13)]
    factions[7]["name"] = "The Red Wolves"
    liveries = read_scenario(stated(["."] * 12, [], [], factions=factions)).faction_liveries
    assert len({each.colour for each in liveries}) == len({each.emblem for each in liveries}) == 12
    assert liveries[7].colour == "red"


@pytest.mark.parametrize("count", [2, 3, 4, 7, 12])
@pytest.mark.parametrize("places", [[], [{"name": "Keep", "at": "A2", "held_by": "Valmark"}]])
def test_armies_that_share_a_hex_hide_no_part_of_each_other(count, places):
    ours = [army(f"Host {n}", "A2") for n in range(count)]
    svg = drawn(begin(["."] * 9, ours, [army("Far", "A9")], places=places), "gm")
    counters = [
        e[1][0] for e in svg.iter() if e.get("class") == "host" and e.get("data-hex") == "A2"
    ]
    spots = [[*map(float, re.findall(r"-?[\d.]+", e.get("transform"))), 1][:3] for e in counters]
    assert len(spots) == count
    # From badge to badge a counter is 25.5 wide, and from badge to plate 27.8 high.
    for (x, y, scale), (other_x, other_y, _) in combinations(spots, 2):
        assert abs(x - other_x) >= 25.5 * scale or abs(y - other_y) >= 27.8 * scale
    assert all(abs(x) < 26 for x, _, _ in spots)
