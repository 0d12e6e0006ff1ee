"""Battles beside real miniatures, played from their screens."""

from warroom import Battle, load
from warroom.app.miniatures.attacks import Attack, screen_for
from warroom.app.miniatures.table_work import last_step, table_work
from warroom.app.roles import Role
from warroom.app.seating import Control
from warroom.engine.errors import Refused
from warroom.engine.forms import Flag, Pick, Several, applies
from warroom.engine.seats import Seat

GM = Role.in_seat(Control(), Seat.GM, host=True)


def asked(battle):
    return battle.questions()[0]


def say(battle, *answers):
    for each in answers:
        battle.answer("gm", asked(battle).id, each)


def attack(battle, *throws, role=GM, control=None, **value):
    """Any dice beyond `throws` are rolled."""
    whole = Attack(role, control or Control(), asked(battle).id, value, throws)
    whole.carry_out(battle, roll=True)


def work(battle, seat=Seat.GM):
    return table_work(battle, seat, last_step(battle))


def texts(battle):
    return [each.event.text for each in battle.log()]


def to_the_shooting(battle):
    """The first side wins the initiative, and nobody touches an enemy."""
    say(battle, 4, -4, "first")
    while not asked(battle).key.endswith("shooting"):
        say(battle, {})
    return battle


def toy_box(seed=1):
    """The riflemen are to shoot."""
    battle = to_the_shooting(Battle(load("toy-box"), seed=seed))
    while "Rifleman" not in asked(battle).prompt:
        say(battle, "hold")
    return battle


def kitchen_table(seed=1):
    """Sallow Green is to give an order, and the raiders have passed for the turn."""
    battle = Battle(load("kitchen-table"), seed=seed)
    say(battle, "Fen Raiders", "done")
    return battle


def any_values(form, rng):
    values = {}
    for field in (each for each in form if applies(each, values)):
        if isinstance(field, Pick):
            usual = field.default and rng.random() < 0.7
            values[field.name] = field.default if usual else rng.choice(field.options).value
        elif isinstance(field, Several) and field.options and rng.random() < 0.6:
            values[field.name] = [rng.choice(field.options).value]
        elif isinstance(field, Flag):
            values[field.name] = rng.random() < 0.5
    return values


def take_a_step(battle, rng):
    """At random, from the screen if there is one. A refusal must leave the battle as it was."""
    question, before = asked(battle), len(battle.record.entries)
    try:
        if screen := screen_for(battle, question):
            attack(battle, **any_values(screen.form, rng))
        else:
            say(battle, None if question.kind == "dice" else any_values(question.form, rng))
    except Refused:
        assert len(battle.record.entries) == before
