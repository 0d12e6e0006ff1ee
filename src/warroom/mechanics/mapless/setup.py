"""Before the first order: learning the table, drawing up a line and choosing a plan."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.board import INCH, Layout, Point
from warroom.engine.mapless import Feature
from warroom.engine.plans import groups, portfolio, reading
from warroom.engine.plans.model import Plan
from warroom.engine.plans.portfolio import FAVOURITES, Scheme
from warroom.engine.plans.stated import CommandedSide
from warroom.engine.plans.survey import Arm, Objective, Piece, Survey, Vantage
from warroom.engine.seats import Side
from warroom.mechanics.mapless import questions
from warroom.mechanics.mapless.instructions import Voice
from warroom.mechanics.mapless.picture import Body, RoughPicture

MOST_SCENERY = 8
INTERVAL = 2 * INCH
_DIRECT, _DIRECT_WEIGHT = (Scheme.ATTACK, Scheme.SEIZE, Scheme.HOLD), 3
"""These plans are so many times likelier than each other one, since they ask least of a picture."""
_WAITING = Scheme.HOLD, Scheme.COUNTER, Scheme.SKIRMISH
"""They would leave the objectives to the enemy."""
_BRIGADE = _FEWEST_FOR_WINGS = 3
_LATER = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_COVER_WORTH = 0.2

Ask = Callable[[questions.Asked[Any]], Any]


class Field(Struct, frozen=True):
    """What a game expects of the table. Only the proportions of a real one need be alike."""

    layout: Layout
    size: Point
    apart: int
    """Between the armies as they deploy."""
    frontage: int
    """From the middle of one body to that of the next."""
    where: str
    """Where an army deploys, after "deploys". `{apart}` stands for that length in words."""
    turns: int
    objectives: tuple[str, ...]
    brigades: bool = False
    """Bodies in base contact can take one order."""


def features(field: Field, voice: Voice, ask: Ask) -> Iterator[Feature]:
    def place(name: str) -> tuple[Point, str]:
        column, row = cell = ask(where := questions.WhereIs(voice, name))
        if voice.player:
            column, row = 2 - column, 2 - row
        at = field.size[0] * (2 * column + 1) // 6, field.size[1] * (2 * row + 1) // 6
        return at, where.answers()[cell].value

    for number, title in enumerate(field.objectives):
        name = f"the {title[4:]}" if title.startswith("The ") else title
        x, y = place(name)[0]
        yield Feature(name, (x + number, y), objective=True)  # A plan knows it by its place.
    found: list[tuple[str, Point, str]] = []
    while len(found) < MOST_SCENERY and (kind := ask(questions.Scenery(voice, len(found)))):
        found.append((kind, *place(f"the {kind}")))
    kinds, names = [kind for kind, *_ in found], [each.casefold() for each in field.objectives]
    for kind, at, where in found:
        alone = kinds.count(kind) == 1 and f"the {kind}" not in names
        name = f"the {kind}" if alone else f"the {where} {kind}"
        spares = (name.replace("the", f"the {word}", 1) for word in _LATER)
        names.append(next(each for each in (name, *spares) if each not in names))
        yield Feature(names[-1], at, questions.SCENERY[kind])


def ninth(field: Field, at: Point, player: Side) -> str:
    """The part of the table that holds a place, as the player sees it."""
    column, row = (min(3 * part // whole, 2) for part, whole in zip(at, field.size, strict=True))
    return questions.NINTHS[(2 - column, 2 - row) if player else (column, row)]


def line_up(bodies: Sequence[Body], rng: Random) -> list[Body]:
    """From its own left: the foot in the middle, the shooters beside it and the horse outside."""
    line: list[Body] = []
    for arm in (Arm.FOOT, Arm.SHOOTERS, Arm.HORSE):
        own = [each for each in bodies if each.arm is arm]
        rng.shuffle(own)
        left = rng.random() < 0.5
        for number, body in enumerate(own):
            line.insert(0 if number % 2 == left else len(line), body)
    return line


def stand(picture: RoughPicture, field: Field, line: Sequence[Body]) -> None:
    """Puts a side's line in the picture, along the front of its zone."""
    (width, depth), step = field.size, min(field.frontage, field.size[0] // max(len(line), 1))
    for number, body in enumerate(line):
        way = -1 if body.side else 1
        across = way * (2 * number + 1 - len(line)) * step // 2
        picture.put(body.id, (width // 2 + across, (depth + way * field.apart) // 2))


def face(
    picture: RoughPicture, field: Field, theirs: Sequence[Body], voice: Voice, ask: Ask
) -> None:
    """Puts the player's line in the picture, by its thirds."""
    left: Sequence[Body] = ()
    right: Sequence[Body] = ()
    if len(theirs) >= _FEWEST_FOR_WINGS:
        left = ask(questions.OnTheWing(voice, theirs, (), "left"))
        if rest := [each for each in theirs if each not in left]:
            right = ask(questions.OnTheWing(voice, rest, (), "right"))
    stand(picture, field, sorted(theirs, key=lambda each: (each in right) - (each in left)))


def survey(picture: RoughPicture, field: Field, side: Side, turn: int) -> Survey:
    """An objective in a side's own third of the table counts as held by it."""

    def piece(body: Body) -> Piece:
        at, pace = picture.place(body), body.move
        return Piece(body.id, body.name, at, body.arm, body.worth, pace, body.range, body.general)

    marks, third = picture.kept.features, field.size[1] / 3
    objectives = tuple(
        Objective(each.name, each.at, 1, (1, None, 0)[int(each.at[1] / third)])
        for each in marks
        if each.objective
    )
    first, second = (sum(each.holder == s for each in objectives) for s in (0, 1))
    return Survey(
        side,
        field.layout,
        field.size,
        field.frontage,
        ours=tuple(piece(each) for each in picture.bodies if each.side == side),
        theirs=tuple(piece(each) for each in picture.bodies if each.side != side),
        ahead=(0, 1 if side else -1),
        turn=max(turn, 1),
        last_turn=field.turns,
        leader=None if first == second else int(second > first),
        objectives=objectives,
        vantages=tuple(Vantage(each.name, each.at, _COVER_WORTH) for each in marks if each.cover),
    )


def plan(seen: Survey, stated: CommandedSide, rng: Random) -> Plan:
    """The stated plan; or else any that fits the army and its temper."""
    if stated.plan:
        named = [replace(each, name=each.name.removesuffix(" squad")) for each in seen.ours]
        return reading.whole_plan(replace(seen, ours=(*named,)), stated.plan, stated.temper)
    plans = portfolio.portfolio(seen, stated.temper)
    if stated.temper:
        plans = [each for each in plans if each.name in FAVOURITES[stated.temper]] or plans[:1]
    elif portfolio.wins_by_standing(seen):
        plans = [each for each in plans if each.name in (Scheme.HOLD, Scheme.COUNTER)] or plans
    else:
        slow = _WAITING if seen.objectives else (Scheme.HOLD,)
        plans = [each for each in plans if each.name not in slow] or plans
    return rng.choices(plans, [_DIRECT_WEIGHT if p.name in _DIRECT else 1 for p in plans])[0]


def parts(line: Sequence[Body], made: Plan, field: Field) -> list[list[Body]]:
    """Neighbours of one group and one pace stand in base contact, where that saves orders."""
    if not field.brigades:
        return [[each] for each in line]
    runs = ([*run] for _, run in groupby(line, lambda b: (made.group_of(b.id).name, b.move)))
    return [run[at : at + _BRIGADE] for run in runs for at in range(0, len(run), _BRIGADE)]


def hand(made: Plan, body: Body) -> str:
    """The side to which its group goes round."""
    return "left" if made.group_of(body.id).name == groups.LEFT else "right"
