"""A campaign's map shows what is in the picture, and nothing more."""

from xml.etree import ElementTree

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
