"""Naming figures in an answer: one by one, or by their squad."""

from collections.abc import Iterable, Sequence

from warroom.engine.board import Point
from warroom.engine.errors import Illegal, Malformed
from warroom.engine.forms import Filled, Option, Several
from warroom.rules.fudgewar.game import Game
from warroom.rules.fudgewar.observations import figure_options
from warroom.rules.fudgewar.state import Battle, Figure, by_squad


def units_field(game: Game, figures: Sequence[Figure], verbs: Iterable[str], hint: str) -> Several:
    """A squad's id stands for all of it that is on offer."""
    squads = (
        Option(squad, game.squad_name(own) if len(own) > 1 else f"Squad {squad}")
        for squad, own in by_squad(figures).items()
        if own[0].id != squad
    )
    offered = (*figure_options(figures), *squads)
    return Several("units", "Figures", offered, help=hint, when=("action", tuple(verbs)))


def named_figures(names: Iterable[str], offered: Sequence[Figure]) -> list[Figure]:
    """In the order named, without repeats."""
    found = (each for name in names for each in offered if name in (each.id, each.squad))
    return [*{each.id: each for each in found}.values()]


def chosen(filled: Filled, offered: Sequence[Figure]) -> list[Figure]:
    if not (figures := named_figures(filled.words("units"), offered)):
        raise Malformed("Name the figures, such as B1,B2, or their squad.", "units")
    return figures


def place(game: Game, filled: Filled, field: str) -> Point:
    try:
        x, y = point = game.measure.point(filled.word(field))
    except ValueError as error:
        raise Malformed(str(error), field) from None
    width, depth = game.ground.size
    if not (0 <= x <= width and 0 <= y <= depth):
        corner = game.measure.spot(game.ground.size)
        raise Illegal(f"That is off the table. Use a place from 0,0 to {corner}.", field)
    return point


def selected(battle: Battle, ids: Iterable[str]) -> list[Figure]:
    """The figures behind a gesture's counters, which may also be mines or unknown."""
    return [battle[each] for each in dict.fromkeys(ids) if each in battle.index]
