"""Seeded random play of any example, through the same door as a person's answers."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

import warroom
from warroom.engine import forms
from warroom.engine.choices import Choice
from warroom.engine.seats import Seat
from warroom.files.examples import examples
from warroom.play import views
from warroom.play.entries import Answer

every_example = pytest.mark.parametrize(
    "example", examples(), ids=lambda example: f"{example.rules}-{example.name}"
)


@cache
def scenario_of(name):
    return warroom.load(name)


@cache
def _opened(name):
    return warroom.Battle(scenario_of(name))


def begin(example, seed=1):
    """An example's battles share one set of rules, and so all that those have worked out."""
    opened = _opened(example.name)
    header = replace(opened.record.header, seed=seed)
    return warroom.Battle.resume([header], opened.rules), Random(seed)


def begin_apart(example, seed=1):
    """The same battle, under rules of its own that have worked out nothing yet."""
    return warroom.Battle(scenario_of(example.name), seed=seed), Random(seed)


def open_questions(battle):
    return battle._play.table.open


def state_of(battle):
    return battle._play.state


def with_state(battle, state):
    """A copy of the battle in which the open beat began from another state."""
    twin = warroom.Battle.resume([battle.record.header], battle.rules)
    twin._play._checkpoint(twin._play.scene._replace(state=state))
    twin._play.give_again([each for each in battle._play.so_far() if isinstance(each, Answer)])
    return twin


def any_answer(pending, rng):
    about = pending.about
    return about.write(about.random(rng)) if isinstance(about, Choice) else None


def _anything(field, rng):
    if isinstance(field, forms.Pick):
        return rng.choice(field.options).value if field.options else None
    if isinstance(field, forms.Several):
        return [option.value for option in field.options if rng.random() < 0.5]
    if isinstance(field, forms.Number | forms.Halves):
        return rng.choice([field.low, min(field.high, field.low + 3), field.default])
    if isinstance(field, forms.Flag):
        return rng.random() < 0.5
    return rng.choice(["C3", "9,9", field.default])


def any_values(form, rng, share):
    """Values for about that share of a form's fields."""
    return {each.name: _anything(each, rng) for each in form if rng.random() < share}


def step(battle, rng):
    pending = rng.choice(open_questions(battle))
    battle.answer(pending.seat, pending.id, any_answer(pending, rng))


def stops(battle, rng, count, apart=8):
    """Plays on, stopping at the start and then every few questions."""
    for _ in range(count):
        if battle.outcome:
            return
        yield rng.choice(open_questions(battle))
        for _ in range(rng.randint(1, apart)):
            if not battle.outcome:
                step(battle, rng)


def read_without_rules(record):
    """The GM's log and replay."""
    return views.log(record, Seat.GM), [*views.moments(record, Seat.GM)]


def seen_from(battle, seat):
    return battle.view(seat), battle.log(seat), battle.acts(seat)


def standing(battle):
    """Everything about the position but the ids of its questions."""
    view = battle.view(Seat.GM)
    asked = [(each.key, each.prompt, each.form) for each in view.questions]
    return state_of(battle), view.picture, asked, battle.log(Seat.GM)
