"""The ambush that a seat must allow for, guessed only from what everyone knows."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from math import dist
from random import Random

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.seats import SIDES, Side
from warroom.rules.fudgewar.book import ambush, setup, victory
from warroom.rules.fudgewar.book.movement.placing import bases
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.scenario.units import UnitType

SUSPICION = 0.5
"""How often points that are unaccounted for are taken to be in ambush, rather than unspent."""
LARGEST = 6
HIDEOUTS_TRIED = 4


def imagine(setting: Setting, known: State, side: Side | None, rng: Random) -> State:
    """An enemy may have hidden the points that it has not shown.

    It surely has a hidden squad if the battle goes on when it has nobody left in view.
    """
    state = known
    if setting.mapped and not known.outcome:
        for enemy in (each for each in SIDES if each != side):
            if squad := _ambush(setting, known, enemy, rng):
                state = state.but(figures=(*state.figures, *squad))
    return state


def _unaccounted(setting: Setting, known: State, side: Side) -> int:
    """A side's points limit, less the figures and buried mines that have come to light."""
    army = setting.scenario.sides[side]
    shown = sum(setting.costs.get(each.unit, 0) for each in known.army(side))
    found = {mine.id for mine in known.mines}
    mines = (mine for n, mine in enumerate(army.mines) if setup.buried_id(side, n) in found)
    shown += sum(setting.maker.piece(mine.type).cost for mine in mines)
    return (setting.scenario.limit(army) or 0) - shown


def _ambush(setting: Setting, known: State, side: Side, rng: Random) -> list[Figure]:
    """More warriors like some of those in view, where they would not have given themselves away."""
    sure = not any(victory.fights_on(setting, each) for each in known.army(side))
    spare = _unaccounted(setting, known, side)
    models = _warriors(setting, known, side)
    if sure:
        models = models or _warriors(setting, known, 1 - side)
    else:
        models = [each for each in models if setting.costs[each.unit] <= spare]
    if not models or not (sure or rng.random() < SUSPICION):
        return []
    model = rng.choice(models)
    size = max(min(spare // setting.costs[model.unit], LARGEST), 1)
    letter = setup.free_squad_id(known, side)
    card = setting.cards[model.unit]
    squad = [
        Figure(each, card.name, side, letter, letter, model.radius, card=card, hidden=True)
        for each in setup.numbered(letter, size)
    ]
    posts = setting.ground.posts
    for post in rng.sample(posts, min(len(posts), HIDEOUTS_TRIED)):
        placed = [*_around(setting, known, squad, post)]
        if placed and (sure or not _would_have_sprung(setting, known, placed)):
            return placed
    return []


def _warriors(setting: Setting, known: State, side: Side) -> list[Figure]:
    bought = (each for each in known.army(side) if each.unit in setting.cards)
    return [each for each in bought if setting.card(each).type is UnitType.WARRIOR]


def _around(
    setting: Setting, known: State, squad: Sequence[Figure], middle: Point
) -> Iterator[Figure]:
    """Those for whom there is room in the cover at a place, and who would not be found there."""
    taken = bases(known)
    posts = nsmallest(len(squad), setting.ground.posts, key=lambda each: dist(each, middle))
    for figure, post in zip(squad, posts, strict=False):
        there = replace(figure, at=post)
        if taken.has_room(post, figure.radius) and not ambush.found(setting, known, there):
            taken.add(post, figure.radius)
            yield there


def _would_have_sprung(setting: Setting, known: State, squad: Sequence[Figure]) -> bool:
    early = known.turn <= 1 and known.phase in (Phase.DEPLOYMENT, Phase.INITIATIVE, Phase.MOVEMENT)
    return not early and any(ambush.has_a_shot(setting, known, each) for each in squad)
