"""The library's armies: regiments for any rule set, or one rule set's own units."""

from itertools import count

from warroom.armies.accounts import fielding_of
from warroom.armies.model import Army
from warroom.engine.models import validate
from warroom.engine.seats import Side
from warroom.files import scenarios, survivors
from warroom.files.armies import Stated, unplaced
from warroom.library import store
from warroom.library.store import ANY_RULES, Library
from warroom.play.battle import Battle
from warroom.play.registry import read_scenario


def keep_army(
    library: Library, battle: Battle, side: Side, title: str, *, regiments: bool = False
) -> str:
    """Keeps a side's survivors under a name of their own, and gives that name.

    They are kept as regiments if that is asked, or if they came to the battle so.
    """
    header = battle.record.header
    army: Stated
    if regiments or fielding_of(battle.rules):
        left = scenarios.without_defaults(survivors.regiments(battle, side)[0])
        rules, army = ANY_RULES, {"name": header.sides[side], "army": left}
    else:
        rules, army = header.rules, unplaced(header.rules, survivors.army(battle, side))
    kept = {each.name: each.side for each in library.armies(rules)}
    first = f"{header.sides[side][:90]}, after {title[:90]}".strip()
    names = (f"{first} ({number})" if number > 1 else first for number in count(1))
    name = next(name for name in names if kept.get(name, army) == army)
    library.save_army(rules, name, army)
    return name


def as_regiments(kept: store.Army) -> tuple[Army, list[str]]:
    """Any army of the library, with what was guessed if it was one rule set's own units."""
    if kept.rules == ANY_RULES:
        return validate(Army, kept.side.get("army")), []
    guessed = survivors.as_armies(read_scenario(scenarios.against_itself(kept.rules, kept.side)))
    notes = dict.fromkeys(note.partition(": ")[2] for note in guessed.notes)
    return guessed.scenario.armies[0], [*notes]
