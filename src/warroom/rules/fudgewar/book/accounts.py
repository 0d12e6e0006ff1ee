"""An army's units by name, and what has become of their figures."""

from collections.abc import Sequence

from warroom.engine.accounts import Account
from warroom.engine.seats import Side
from warroom.mechanics.names import unused_name
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, State
from warroom.text.parsing import plain


def units(setting: Setting, state: State, side: Side | None) -> dict[str, list[Figure]]:
    """Each unit's figures, living or not. A lone figure that the GM renames renames its unit."""
    by_key: dict[str, list[Figure]] = {}
    for figure in state.army(side):
        by_key.setdefault(figure.unit, []).append(figure)
    found: dict[str, list[Figure]] = {}
    used: set[str] = set()
    for figures in by_key.values():
        first = figures[0]
        alone = len(figures) == 1 and first.name not in first.characters
        name = first.name if alone else setting.card(first).name
        name = unused_name(name, found) if plain(name) in used else name
        used.add(plain(name))
        found[name] = figures
    return found


def account(setting: Setting, state: State, figures: Sequence[Figure]) -> Account:
    """Fugitives count as fled while they run."""
    began = sum(each.unit in setting.units for each in figures)
    alive = [each for each in figures if each.alive]
    fled = sum(bool(each.fate) or state.running(each) for each in alive)
    dead, left = sum(f.dead for f in figures), sum(f.fate is Fate.LEFT for f in figures)
    return Account(began, len(figures) - began, len(alive) - fled, fled, dead, left=left)
