"""Short ways to set up a battle and to play it by hand."""

from tests.scripted import battle_of
from warroom.play.registry import read_scenario


def data(red, blue, *, options=None, **more):
    sides = [{"name": name, "morale": 50, **side} for name, side in (("Red", red), ("Blue", blue))]
    return {"rules": "yfb", "options": {"spells": False, **(options or {})}, "sides": sides, **more}


def scenario(red, blue, **more):
    return read_scenario(data(red, blue, **more))


def battle(red, blue, **more):
    return battle_of(data(red, blue, **more))


def asked(battle):
    return [question.key for question in battle.questions()]


def answer(battle, key, value=None):
    (question,) = (each for each in battle.questions() if each.key == key)
    battle.answer(question.seat, question.id, {} if value is None else value)


def both(battle, topic, red=None, blue=None):
    for key, value in ((f"0/{topic}", red), (f"1/{topic}", blue)):
        if key in asked(battle):
            answer(battle, key, value)
        else:
            assert not value, f"{key} is not asked"


def bid(strategy=0, magic=0, gamble=0, **more):
    return {"strategy": strategy, "magic": magic, "gamble": gamble, **more}


def fight(battle, red=None, blue=None, add=0, heal=(0, 0)):
    """One round, from its spells if they have not been answered yet."""
    both(battle, "spell")
    both(battle, "bid", red, blue)
    adding = [key for key in asked(battle) if key.endswith("/add")]
    assert adding or not add
    for key in adding:
        answer(battle, key, add)
    both(battle, "heal", *heal)
    return battle


def stat(battle, name="might"):
    return tuple(side.stats[name] for side in battle.muster())


def told(battle, kind, seat="gm"):
    return [line.event for line in battle.log(seat) if line.event.kind == kind]


def score(battle):
    """Both sides' effective Might in the last round."""
    numbers = told(battle, "score")[-1].numbers
    return numbers["side1"], numbers["side2"]


def gauge(battle, seat, side, label):
    panel = battle.view(seat).picture.panels[side]
    return next((each.text for each in panel.gauges if each.label == label), None)


def ending(battle):
    return battle.outcome and (battle.outcome.winner, battle.outcome.reason.value)
