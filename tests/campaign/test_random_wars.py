"""Whatever the factions do, a war ends, counts everybody, resumes, and keeps its secrets."""

from random import Random

import msgspec
import pytest
from msgspec.structs import asdict, replace

import warroom
from tests.campaign.wars import DRILL, RANDOM, THREE_CROWNS, players, state
from warroom.campaign.book.state import Step
from warroom.engine.errors import Refused
from warroom.engine.forms import Flag, Number, Pick, Spot
from warroom.engine.seats import Seat
from warroom.files import saves
from warroom.play.audit import first_discrepancy
from warroom.play.registry import read_scenario
from warroom.play.views import picture_for


def begin(seed, **keys):
    return warroom.Battle(read_scenario(THREE_CROWNS | keys), seed=seed)


def assert_balanced(war):
    for faction in war.muster():
        people = asdict(faction.account)
        assert min(people.values()) >= 0
        assert people.pop("began") + people.pop("joined") == sum(people.values())


def edit_at_random(war, rng):
    """Whether the act was taken."""
    unit = rng.choice([None, *(each.id for each in war.view().picture.counters)])
    offer = rng.choice([each for each in war.acts(unit=unit) if each.key != "end"])
    values = {}
    for field in offer.form:
        if isinstance(field, Pick):
            values[field.name] = rng.choice(field.options).value
        elif isinstance(field, Number):
            values[field.name] = rng.randint(field.low, min(field.high, 900))
        elif isinstance(field, Spot):
            values[field.name] = rng.choice(["Highmere", "B3", "H4", "Cove"])
        elif isinstance(field, Flag):
            values[field.name] = rng.random() < 0.5
    try:
        war.act("gm", offer.key, values, unit)
    except Refused:
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "bot"), [("fudge", RANDOM), ("yfb", RANDOM), ("fudge", DRILL), ("yfb", DRILL)]
)
def test_every_war_ends_and_every_account_balances_after_every_beat(rules, bot):
    kinds, edited = set(), 0
    for seed in range(4):
        war, rng = begin(seed, rules=rules), Random(seed)
        while not war.outcome:
            war.play_on(players(war, bot), beats=1, asked=True)
            if rng.random() < 0.05:
                war.undo()
            if rng.random() < 0.1 and not war.outcome:
                edited += edit_at_random(war, rng)
            assert_balanced(war)
        assert first_discrepancy(war.record, war.rules) is None
        kinds |= {line.event.kind for line in war.log()}
    assert edited > 5
    assert kinds >= {"march", "contact", "battle", "losses", "place taken", "treachery"}


@pytest.mark.slow
def test_saving_and_resuming_equals_playing_on():
    war = begin(2)
    for _ in range(6):
        war.play_on(players(war, RANDOM), beats=17)
        resumed = warroom.Battle.resume(
            saves.ENTRY.decode(msgspec.json.encode(e)) for e in war.record.entries
        )
        for each in (war, resumed):
            each.play_on(players(each, RANDOM), beats=5)
        assert state(resumed) == state(war)
        assert [resumed.view(each) for each in war.sides] == [war.view(each) for each in war.sides]


@pytest.mark.slow
def test_moving_an_unseen_army_changes_nothing_that_another_faction_or_its_bot_is_shown():
    war, moved = begin(3), 0
    while not war.outcome:
        now, rules = state(war), war.rules
        for side, seat in enumerate(war.sides if now.step is Step.ORDERS else ()):
            allied = rules.war(now).with_allies(side)
            strangers = [each for each in now.armies if each.faction not in allied]
            for army in strangers[:1]:
                elsewhere = replace(army, at=(11, 3), food=1, route=())
                other = replace(
                    now, armies=tuple(elsewhere if e is army else e for e in now.armies)
                )
                assert rules.known(other, side) == rules.known(now, side)
                assert picture_for(rules.picture(other), seat) == war.view(seat).picture
                moved += 1
        war.play_on(players(war, RANDOM), beats=1)
    assert moved > 20


def test_a_faction_sees_no_army_of_a_stranger_and_is_not_told_who_is_asked():
    war = begin(1)
    assert {
        each.name for each in war.view("Valmark").picture.counters if each.symbol != "base"
    } == {"Host", "Riders", "Guard"}
    assert {each.symbol for each in war.view("audience").picture.counters} == {"base"}
    war.answer("Orrel", war.questions("Orrel")[0].id, "")
    assert (war.view("Orrel").awaited, war.view("Sarn").awaited) == ((Seat.GM,), (Seat.SIDE2,))
    with pytest.raises(Refused):
        war.act("Sarn", "order", {"order": "rest"}, "1.1")
