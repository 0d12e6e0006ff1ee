"""Naming figures in an answer: one by one, or by their squad."""

from collections.abc import Callable, Iterable, Sequence
from math import dist

from warroom.engine.board import Point
from warroom.engine.errors import Illegal, Malformed
from warroom.engine.forms import Filled, Option, Several
from warroom.engine.seats import Side
from warroom.mechanics.names import unused_name
from warroom.rules.fudgewar.book import accounts
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State, by_squad
from warroom.text.parsing import plain
from warroom.text.wording import listed


def figure_options(figures: Iterable[Figure]) -> tuple[Option, ...]:
    return tuple(Option(each.id, str(each)) for each in figures)


def offered(setting: Setting, figures: Sequence[Figure]) -> tuple[Option, ...]:
    """Each figure, then each squad, whose id stands for all of it that is on offer."""
    squads = (
        Option(squad, setting.squad_name(own) if len(own) > 1 else f"Squad {squad}")
        for squad, own in by_squad(figures).items()
        if own[0].id != squad
    )
    return (*figure_options(figures), *squads)


def units_field(
    setting: Setting,
    figures: Sequence[Figure],
    verbs: Iterable[str],
    hint: str,
    label: str = "Figures",
) -> Several:
    when = ("action", tuple(verbs))
    return Several("units", label, offered(setting, figures), help=hint, when=when, selection=True)


def some_squads(setting: Setting, figures: Sequence[Figure], most: int) -> str:
    """Such as "Lieutenant (A), Rifleman squad (B) and others"."""
    names = [setting.squad_name(own) for own in by_squad(figures).values()]
    return listed(names if len(names) <= most else [*names[:most], "others"])


def distinct(setting: Setting, state: State, side: Side | None, name: str, but: str = "") -> str:
    """A name that the GM gives, numbered if a unit of that side other than `but` has it."""
    units = accounts.units(setting, state, side).items()
    others = {taken: own[0] for taken, own in units if own[0].unit != but}
    if any(figure.hidden and plain(taken) == plain(name) for taken, figure in others.items()):
        message = "A squad in ambush has that name, and a number would give it away. Use another."
        raise Illegal(message, "name")
    return unused_name(name, others)


def named_figures(names: Iterable[str], among: Sequence[Figure]) -> list[Figure]:
    """In the order named, without repeats."""
    found = (each for name in names for each in among if name in (each.id, each.squad))
    return [*{each.id: each for each in found}.values()]


def chosen(filled: Filled, among: Sequence[Figure]) -> list[Figure]:
    if not (figures := named_figures(filled.words("units"), among)):
        raise Malformed("Name the figures, such as B1,B2, or their squad.", "units")
    return figures


def able(
    filled: Filled, named: Sequence[Figure], ready: Sequence[Figure], why: Callable[[Figure], str]
) -> list[Figure]:
    """Those named who are ready. While any are, only a figure named by its own id is refused."""
    figures = [each for each in named if each in ready]
    for figure in named:
        if figure not in figures and (figure.id in filled.words("units") or not figures):
            raise Illegal(why(figure), "units")
    return figures


def targeted(filled: Filled, among: Sequence[Figure], at: Point) -> list[Figure]:
    """The figure named as the target or, for a squad, its figures from the nearest to a place."""
    figures = named_figures([filled.word("target")], among)
    return sorted(figures, key=lambda each: dist(each.at, at) - each.radius)


def place(setting: Setting, filled: Filled, field: str) -> Point:
    x, y = point = filled.parsed(field, setting.measure.point)
    width, depth = setting.ground.size
    if not (0 <= x <= width and 0 <= y <= depth):
        corner = setting.measure.spot(setting.ground.size)
        raise Illegal(f"That is off the table. Use a place from 0,0 to {corner}.", field)
    return point
