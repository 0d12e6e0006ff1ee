"""Battles for the tests of reports, cards and survivors to look back on. Leave them unchanged."""

from functools import cache

import pytest

import warroom
from warroom.bots import opponents
from warroom.files.examples import examples
from warroom.play.registry import read_scenario

MOST_BEATS = 700
ODD_NAMES = ("=1+1", "<b>Ox</b> | *Ram* [red]", "@everyone _x_ #tag [[a]] ==b== `c`")

every_example = pytest.mark.parametrize("name", [each.name for each in examples()])


def fight(battle):
    """The longest examples are left unfinished, and those that need people unbegun."""
    if not battle.rules.needs_people:
        battle.play_on(opponents.every_seat(), beats=MOST_BEATS)
    return battle


@cache
def fought(name):
    return fight(warroom.Battle(warroom.load(name), seed=3))


def begun(**stated):
    return warroom.Battle(read_scenario(stated), seed=3)


def stated(name):
    return warroom.load(name).model_dump(mode="json", exclude_none=True, exclude_defaults=True)


@cache
def oddly_named():
    """A battle on a map in which a side, a unit, a character and the title all look like markup."""
    side, unit, character = ODD_NAMES
    sides = [
        {"name": side, "units": [{"name": unit, "type": "heavy foot", "characters": [character]}]},
        {"name": "Blue", "units": [{"type": "levy"}]},
    ]
    notes = "1. <script>x</script>\n\n- ~~y~~ $z$"
    return fight(begun(rules="grid", name=f'{unit}: "war"', notes=notes, sides=sides))
