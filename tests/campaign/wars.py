"""Campaigns for tests, and short ways to play them."""

import warroom
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.play.registry import read_scenario

DRILL, RANDOM = opponents.bot("drill"), opponents.bot("random")


def army(name, at, troops=1000, **keys):
    regiment = {
        key: keys.pop(key) for key in ("kind", "quality", "pace", "characters") if key in keys
    }
    return {
        "name": name,
        "at": at,
        "regiments": [{"name": "Foot", "troops": troops, **regiment}],
        **keys,
    }


def stated(rows, first, second, *others, places=(), region=None, **keys):
    """Each faction is a list of armies, or its own keys."""
    factions = [
        {"name": name, **(each if isinstance(each, dict) else {"armies": each})}
        for name, each in zip(("Valmark", "Sarn", "Orrel"), (first, second, *others), strict=False)
    ]
    region = {"rows": rows, **(region or {})}
    return {"campaign": "The war", "map": region, "places": [*places], "factions": factions, **keys}


def begin(*args, seed=1, **keys):
    return warroom.Battle(read_scenario(stated(*args, **keys)), seed=seed)


def state(war):
    return war.position().state


def find(war, name):
    return next((each for each in state(war).armies if each.name == name), None)


def where(war, name):
    return war.scenario.map.name(find(war, name).at)


def pass_days(war, days=1, **orders):
    """Gives each faction's orders on the first day. It stops early at any other question."""
    last = state(war).day + days
    while not war.outcome and state(war).day < last:
        question = war.questions()[0]
        if not question.key.endswith("/orders"):
            break
        name = war.record.header.sides[question.seat.side]
        war.answer(name, question.id, orders.pop(name, ""))
    return war


def told(war, kind, seat="gm"):
    return [line.event.text for line in war.log(seat) if line.event.kind == kind]


def players(war, bot=DRILL):
    return dict.fromkeys(war.sides, bot) | {Seat.GM: DRILL}


THREE_CROWNS = stated(
    [
        "..t..^^...~~",
        ".tT...M...~~",
        "....%.....~.",
        ".,......t...",
        "..^..::.T...",
        "............",
    ],
    {
        "allies": ["Orrel"],
        "armies": [
            army(
                "Host", "Ash", 2000, characters=[{"name": "Brannoc", "skills": {"sword": "Good"}}]
            ),
            army("Riders", "B3", 400, kind="horse"),
        ],
    },
    [army("Wardens", "Highmere", 400), army("Horde", "H4", 2600, wagons=True, food=30)],
    {
        "betrays": {"ally": "Valmark", "day": 6},
        "armies": [army("Guard", "Cove", 1500, kind="mages")],
    },
    places=[
        {"name": "Ash", "at": "A1", "held_by": "Valmark", "walls": 8, "recruits": 200},
        {"name": "Highmere", "at": "F4", "held_by": "Sarn", "walls": 12, "food": 8, "worth": 3},
        {"name": "Cove", "at": "J2", "held_by": "Orrel", "port": True},
        {"name": "Mill", "at": "C6"},
        {"name": "Far End", "at": "L6", "held_by": "Sarn"},
    ],
    region={
        "roads": [["A1", "B1", "C2", "D2", "E3"]],
        "rivers": [["I1", "I2", "I3", "I4"]],
        "magic_roads": [["J2", "J3", "J4", "J5"]],
    },
    days=35,
)
