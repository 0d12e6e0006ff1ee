from itertools import product

import pytest

import warroom
from warroom.engine.display.liveries import Colour, Emblem, Livery, liveries_for
from warroom.engine.errors import BadInput
from warroom.files import drawing, reports
from warroom.files.drawing import heraldry, themes
from warroom.library.store import Library
from warroom.play.registry import read_scenario


def scenario(first, second):
    sides = [{"training": "Fair", "leader": "Fair"} | each for each in (first, second)]
    return read_scenario({"rules": "fudge", "sides": sides})


@pytest.mark.parametrize(
    ("names", "colours"),
    [
        (("Aldermoor", "Thornwick"), ["red", "blue"]),
        (("Grey Patrol", "The Greens"), ["grey", "green"]),
        (("Blue", "Red"), ["blue", "red"]),
        (("Redwall", "Red Hand"), ["blue", "red"]),
        (("Gray Foot", "Grey Horse"), ["grey", "blue"]),
    ],
)
def test_a_side_wears_the_colour_in_its_name_unless_the_enemy_has_it(names, colours):
    assert [each.colour for each in liveries_for(names)] == colours


def test_what_a_scenario_states_outranks_a_name():
    stated = scenario(
        {"name": "Red Moon"}, {"name": "Wolves", "colour": "Crimson", "emblem": "WOLF"}
    )
    assert stated.liveries == (Livery(Colour.BLUE, Emblem.MOON), Livery(Colour.RED, Emblem.WOLF))


@pytest.mark.parametrize("same", [{"colour": "teal"}, {"emblem": "star"}])
def test_two_sides_may_not_choose_alike(same):
    with pytest.raises(BadInput, match="Both sides have the"):
        scenario({"name": "North"} | same, {"name": "South"} | same)


def contrast(*colours):
    """As WCAG defines it, from lightness alone."""

    def luminance(colour):
        linear = (((each / 255 + 0.055) / 1.055) ** 2.4 for each in bytes.fromhex(colour[1:]))
        return sum(w * each for w, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", [0, 1])
def test_any_two_sides_counters_differ_in_lightness_and_so_to_the_colour_blind(theme):
    for first, second in product(Colour, repeat=2):
        dark, pale = heraldry.inks(0, first), heraldry.inks(1, second)
        assert contrast(dark["side1-face"][theme], pale["side2-face"][theme]) >= 3
        assert contrast(pale["side2"][theme], pale["side2-face"][theme]) >= 4.5


@pytest.mark.parametrize("colour", [Colour.GREEN, Colour.OLIVE, Colour.GOLD])
def test_a_second_side_in_a_colour_of_grass_is_lighter_than_open_ground(colour):
    open_ground = themes._COLOURS["open"][0]
    assert contrast(heraldry.inks(1, colour)["side2-face"][0], open_ground) >= 1.3


def test_every_emblem_looks_different():
    shapes = {drawing.arms(1, Livery(Colour.RED, each)) for each in Emblem}
    assert len(shapes) == len(Emblem)


def test_the_grey_patrols_report_has_no_red_in_it():
    page = reports.to_html(reports.tell(warroom.Battle(warroom.load("orchard"), seed=1)))
    red, grey = (heraldry.deep_ink(Livery(each, Emblem.RING)) for each in (Colour.RED, Colour.GREY))
    assert grey in page
    assert red not in page


def test_the_library_knows_the_liveries_of_a_battle_and_of_its_copy(tmp_path):
    stated = scenario({"name": "Green Band", "emblem": "tree"}, {"name": "South", "colour": "gold"})
    with Library(tmp_path) as library:
        library.copy(library.add(warroom.Battle(stated)))
        assert [library.liveries(each) for each in library.battles()] == [stated.liveries] * 2


def test_a_side_keeps_its_livery_under_any_rules():
    army = {"regiments": [{"name": "Foot", "troops": 200}]}
    sides = [{"name": "North", "colour": "teal", "army": army}, {"name": "South", "army": army}]
    battle = warroom.Battle(read_scenario({"rules": "grid", "sides": sides}))
    assert battle.rules.scenario.liveries[0].colour is Colour.TEAL
