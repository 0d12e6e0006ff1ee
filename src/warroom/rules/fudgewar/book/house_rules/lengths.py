"""What a scenario's house rules add to moves and ranges."""

from collections.abc import Iterable

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudgewar.book.house_rules.situations import Blow, Scene
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.cards import Weapon


def with_moves(setting: Setting, state: State, figures: Iterable[Figure]) -> State:
    """House: a move is judged as the turn begins, and again when a figure flees."""
    if setting.house is None or "move" not in setting.house.values:
        return state
    scene, changed = Scene(setting, state), []
    for figure in figures:
        if not figure.fate and (own := setting.move(setting.card(figure))):
            terms = scene.terms("move", figure, base=own / INCH)
            changed += [replace(figure, pace=terms)] if terms != figure.pace else []
    return state.with_figures(changed) if changed else state


def with_ranges(setting: Setting, state: State) -> State:
    """House: a range is judged as the turn begins, and again as shooting does."""
    if setting.house is None or "range" not in setting.house.values:
        return state
    scene, changed = Scene(setting, state), []
    for figure in state.figures:
        weapons = () if figure.fate else setting.card(figure).ranged
        found = [(each.name, terms) for each in weapons if (terms := reach(scene, figure, each))]
        if (ranges := tuple(found)) != figure.ranges:
            changed.append(replace(figure, ranges=ranges))
    return state.with_figures(changed) if changed else state


def reach(scene: Scene, figure: Figure, weapon: Weapon) -> Terms:
    """The inches that are added to a weapon as it is on the card."""
    return scene.terms("range", figure, None, Blow(weapon, own=True), weapon.range / INCH)


def stretched(weapon: Weapon, inches: Terms) -> Weapon:
    """House: a weapon keeps at least an inch of its range."""
    if not inches:
        return weapon
    return replace(weapon, range=max(weapon.range + total(inches) * INCH, min(weapon.range, INCH)))


def as_fired(scene: Scene, figure: Figure, weapon: Weapon) -> tuple[Weapon, Terms]:
    """Without a map, a range is judged at each shot, when the players can be asked."""
    if scene.setting.mapped:
        return weapon, dict(figure.ranges).get(weapon.name, ())
    own = next(each for each in scene.setting.card(figure).ranged if each.name == weapon.name)
    inches = reach(scene, figure, own)
    return stretched(own, inches), inches
