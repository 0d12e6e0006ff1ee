import pytest

from tests.rules.fudgewar.skirmish import Skirmish, facts, soldier, strip
from warroom.engine.accounts import Account
from warroom.engine.errors import Illegal
from warroom.engine.events import Outcome, Reason
from warroom.rules.fudgewar.book.state import Fate

FAR = soldier("40,40")
"""A soldier costs (5 * 8 + 20) / 6, so 10."""


def red(fight):
    return fight.rules.muster(fight.state)[0]


def test_the_dead_and_the_fled_are_counted_apart_and_what_is_left_is_the_survivors():
    fight = Skirmish([soldier("9,9", count=5)], [FAR]).act("reinforce", {"side": "Red", "count": 2})
    fight.set("A1", fate=Fate.KILLED).set("A2", fate=Fate.FALLEN, fleeing=True)
    fight.set("A3", fate=Fate.FLED).set("A4", fleeing=True).set("B1", fate=Fate.KILLED)
    squad, arrivals = red(fight).units
    assert squad.account == Account(began=5, standing=1, fled=2, dead=2)
    assert arrivals.account == Account(joined=2, standing=1, dead=1)
    assert red(fight).account == Account(began=5, joined=2, standing=2, fled=2, dead=3)
    assert fight.rules.losses(fight.state) == (3, 0)
    assert [unit["count"] for unit in fight.rules.survivors(fight.state)[0]] == [3, 1]


def test_a_unit_is_mustered_as_it_stands_and_a_destroyed_one_has_no_price():
    fight = Skirmish([soldier("9,9", count=4), soldier("20,9")], [FAR])
    fight.set("A1", fate=Fate.KILLED).set("A2", fate=Fate.FLED).set("A3", injuries=1)
    squad, lone = red(fight.set("B", fate=Fate.KILLED)).units
    shown = facts(squad.facts)
    assert (shown["Cost"], shown["Figures"]) == ("10 each, 30 for 3", "3 of 4 (1 fled)")
    assert shown["Hurt"] == "A3 (3 left)"
    assert (lone.fate, lone.stats["cost"], "Cost" in facts(lone.facts)) == (
        "destroyed",
        None,
        False,
    )
    assert red(fight).stats["points"] == 30


def test_a_figure_that_the_gm_promotes_and_renames_is_the_same_everywhere():
    fight = Skirmish([soldier("9,9"), soldier("20,9")], [FAR])
    fight.act("edit-card", {"name": "Red 2", "offense": "Good"}, "A")
    unit, left = red(fight).units[0], fight.rules.survivors(fight.state)[0][0]
    assert unit.name == left["name"] == fight["A"].name == "Red 2 2"
    assert unit.stats["offense"] == 1


def test_each_unit_and_side_has_its_own_fate_at_the_end():
    fight = Skirmish([soldier("9,9"), soldier("20,9"), {"type": "base", "at": "30,9"}], [FAR])
    fight.set("A", fate=Fate.FLED).set("B", fate=Fate.KILLED).set("C", fate=Fate.CAPTURED)
    assert fight.set("M", fleeing=True).rules.muster(fight.state)[1].units[0].fate == "fleeing"
    first, second = fight.rules.muster(fight.state.but(outcome=Outcome(1, Reason.BROKE)))
    assert [unit.fate for unit in first.units] == ["fled", "destroyed", "captured"]
    assert (first.fate, second.fate, second.units[0].fate) == ("fled", "", "fled")


def test_the_enemys_muster_shows_neither_an_ambush_nor_mines():
    woods, hiding = strip("woods", 30, 34), soldier("9,32", hidden=True)
    secret = Skirmish([soldier("9,9")], [FAR, hiding], woods, mines=[{"at": "9,20"}])
    plain = Skirmish([soldier("9,9")], [FAR], woods)
    assert secret.rules.muster(secret.rules.known(secret.state, 0)) == plain.rules.muster(
        plain.state
    )
    with pytest.raises(Illegal, match="give it away"):
        secret.act("reinforce", {"side": "Blue", "name": "Blue 2"})
