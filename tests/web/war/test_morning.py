"""What a faction is told before it lets the day pass."""

from tests.campaign.wars import army, begin, find, pass_days
from warroom.app.wars import known_war
from warroom.engine.events import Event
from warroom.engine.seats import Seat, Seen
from warroom.play.views import Line
from warroom.web.war import morning

KEEP = {"name": "Keep", "at": "A2", "held_by": "Sarn", "walls": 10, "food": 12}


def news(day, *told):
    log = [
        Line(f"Day {when}", Event(kind, f"{kind} {number}", Seen.ALL))
        for number, (when, kind) in enumerate(told)
    ]
    return [line.event.text for line in morning.news(log, day)]


def test_the_news_is_yesterdays_and_leaves_out_marches():
    told = [(1, "place taken"), (2, "orders"), (2, "march"), (2, "arrival"), (3, "treachery")]
    assert news(3, *told) == ["arrival 3", "treachery 4"]


def test_sightings_never_crowd_out_a_battle():
    shown = news(2, (1, "battle"), *[(1, "sighting")] * 9)
    assert shown == ["battle 0", "sighting 6", "sighting 7", "sighting 8", "sighting 9"]


def test_an_assault_is_told_by_its_end():
    blows = [(1, "siege day")] * 3
    assert news(2, *blows) == ["siege day 2"]
    assert news(2, *blows, (1, "battle")) == ["battle 3"]


def test_each_side_of_a_siege_is_told_its_own_attack_and_the_garrison_counts_the_stores():
    host = army("Host", "A1", 3000, orders={"besiege": "Keep"})
    war = begin(["."] * 4, [host], [army("Wardens", "A2", food=0)], places=[KEEP])
    assert morning.sieges(known_war(war), [0, 1]) == {}
    assert morning.provisions(known_war(war), find(war, "Wardens")).days == 12
    assert not morning.provisions(known_war(war), find(war, "Host")).with_stores
    pass_days(war)
    for name, stance in (("Valmark", "fight"), ("Sarn", "walls")):
        war.answer(name, war.questions(name)[0].id, stance)
    while (asked := war.questions()[0]).key.startswith("siege"):
        war.answer(asked.seat, asked.id, "wait" if asked.kind == "choice" else None)
    for side, attack in enumerate(("assault", "sortie")):
        assert morning.sieges(known_war(war, Seat.of(side)), [side]) == {"Keep": attack}
