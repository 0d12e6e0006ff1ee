"""Dividing an army into groups, and giving a group its posture."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, dist, fsum, sqrt

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.plans.model import Cue, Group, Posture
from warroom.engine.plans.survey import Arm, Objective, Piece, Survey, middle, turns_to, worth

CENTRE, LEFT, RIGHT, SHOOTERS, RESERVE = NAMES = "centre", "left", "right", "shooters", "reserve"

Pieces = Sequence[Piece]

_FEWEST_FOR_WINGS = 3
_FEWEST_FOR_A_RESERVE = 6
_ONE_RANK = 10
"""A group of more pieces than this stands in several ranks."""
_LONG_LINE = 16
"""More bodies than this would only get in each other's way at one objective."""
_DETACHMENT = 4


def divide(survey: Survey) -> dict[str, list[Piece]]:
    """The usual groups that have anybody in them, the main body first.

    The wings are the horse on each side, or else a quarter of the foot. The reserve is the
    general's own unit, with any foot that stands well behind the line.
    """
    in_line = sorted(_bodies(survey.ours), key=lambda body: survey.across(middle(body)))
    shooters = [body for body in in_line if _arm(body) is Arm.SHOOTERS]
    if len(shooters) == len(in_line):
        shooters = []
    line = [body for body in in_line if body not in shooters]
    reserve = _reserve(survey, line) if len(in_line) >= _FEWEST_FOR_A_RESERVE else []
    line = [body for body in line if body not in reserve]
    left, right = _wings(survey, line) if len(in_line) >= _FEWEST_FOR_WINGS else ([], [])
    centre = [body for body in line if body not in left and body not in right]
    groups = zip(NAMES, (centre, left, right, shooters, reserve), strict=True)
    return {name: [piece for body in group for piece in body] for name, group in groups if group}


def _bodies(pieces: Pieces) -> list[list[Piece]]:
    bodies: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        bodies[piece.body or piece.id].append(piece)
    return [*bodies.values()]


def detachment(pieces: Pieces, place: Point) -> list[Piece]:
    """The few of a long line who are nearest to a place. A short line sends none."""
    if len(bodies := _bodies(pieces)) <= _LONG_LINE:
        return []
    bodies.sort(key=lambda body: dist(middle(body), place))
    return [piece for body in bodies[:_DETACHMENT] for piece in body]


def _arm(body: Pieces) -> Arm:
    return max(Arm, key=lambda arm: worth(each for each in body if each.arm is arm))


def _reserve(survey: Survey, line: list[list[Piece]]) -> list[list[Piece]]:
    depths = [survey.depth(middle(body)) for body in line]
    rear = sorted(depths)[len(depths) // 2] - 2 * survey.frontage
    pairs = zip(line, depths, strict=True)
    held_back = [body for body, depth in pairs if depth <= rear or any(p.general for p in body)]
    return held_back if 2 * len(held_back) < len(line) else []


def _wings(survey: Survey, line: list[list[Piece]]) -> tuple[list[list[Piece]], list[list[Piece]]]:
    horse = [body for body in line if _arm(body) is Arm.HORSE]
    if 0 < len(horse) < len(line):
        foot = [piece for body in line if body not in horse for piece in body]
        split = survey.across(middle(foot))
        left = [body for body in horse if survey.across(middle(body)) < split]
        return left, [body for body in horse if body not in left]
    if len(line) == 2:  # The weaker is the one wing.
        return (line[:1], []) if worth(line[0]) < worth(line[1]) else ([], line[1:])
    each = (len(line) + 1) // 4
    return line[:each], line[len(line) - each :]


def posted(
    survey: Survey,
    name: str,
    pieces: Pieces,
    posture: Posture,
    at: Point | None = None,
    until: Cue | None = None,
    by_turn: int = 0,
    goal: Point | None = None,
) -> Group:
    """A group in a posture, with the usual place and ending for what is left out."""
    pieces = sorted(pieces, key=lambda each: survey.across(each.at))
    if posture is Posture.TAKE and at is None:
        wanted = next_objective(survey, pieces) or next(iter(survey.objectives), None)
        posture, at = (posture, wanted.at) if wanted else (Posture.ATTACK, None)
    elif posture is Posture.FLANK:
        at = at or _beside_the_enemy(survey, pieces, name)
        by_turn = by_turn or survey.turn + max(1, turns_to(pieces, at))
    elif posture is Posture.WITHDRAW and at is None:
        at = survey.moved(survey.moved(middle(pieces), -max(survey.size)), survey.frontage)
    elif posture is Posture.RESERVE and not (until or by_turn):
        until = Cue.CONTACT
    posts = line_through(survey, at, pieces) if at else ()
    if at is None and posture in (Posture.HOLD, Posture.RESERVE):
        at, posts = survey.moved(middle(pieces)), tuple(each.at for each in pieces)
    return Group(name, tuple(each.id for each in pieces), posture, at, posts, until, by_turn, goal)


def without(group: Group, units: set[str]) -> Group:
    kept = [place for place, unit in enumerate(group.units) if unit not in units]
    posts = tuple(group.posts[place] for place in kept) if group.posts else ()
    return replace(group, units=tuple(group.units[place] for place in kept), posts=posts)


def width(survey: Survey, pieces: Pieces) -> float:
    """Of the line in which they would stand."""
    return _files(survey, pieces) * survey.frontage


def _files(survey: Survey, pieces: Pieces) -> int:
    """A long line keeps the front that it has."""
    count = len(pieces)
    if len(_bodies(pieces)) > _LONG_LINE:
        across = [survey.across(each.at) for each in pieces]
        return min(count, max(_ONE_RANK, 1 + round((max(across) - min(across)) / survey.frontage)))
    return count if count <= _ONE_RANK else max(_ONE_RANK, ceil(2 * sqrt(count)))


def line_through(survey: Survey, at: Point, pieces: Pieces) -> tuple[Point, ...]:
    """A post for each piece, from left to right, so that nobody's path crosses another's."""
    ranks = ceil(len(pieces) / _files(survey, pieces))
    files, apart = ceil(len(pieces) / ranks), survey.frontage
    return tuple(
        survey.moved(at, -(place % ranks) * apart, (place // ranks - (files - 1) // 2) * apart)
        for place in range(len(pieces))
    )


def next_objective(survey: Survey, pieces: Pieces) -> Objective | None:
    """Of those that the side does not hold, the one that gives most for the march."""
    start = middle(pieces)
    wanted = [each for each in survey.objectives if each.holder != survey.side]
    return min(wanted, key=lambda each: dist(start, each.at) / each.points, default=None)


def _beside_the_enemy(survey: Survey, pieces: Pieces, name: str) -> Point:
    """Nearly level with the enemy, and clear of the end of their line on the group's own side."""
    own = survey.across(middle(pieces)) - survey.across(survey.centre)
    wing = -1 if name == LEFT or (name != RIGHT and own < 0) else 1
    centre = survey.across(survey.enemy)
    end = max((wing * (survey.across(each.at) - centre) for each in survey.theirs), default=0)
    clear = fsum(each.move for each in pieces) / len(pieces) / 3 + survey.frontage
    between = survey.depth(survey.enemy) - survey.depth(middle(pieces))
    return survey.moved(survey.enemy, -between / 4, wing * (end + clear))
