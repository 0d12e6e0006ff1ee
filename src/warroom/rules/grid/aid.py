"""The rules on one page, and a battle for a GM in a hurry."""

from warroom.engine.picture import Fact, Sheet
from warroom.engine.ruleset import QuickSide
from warroom.engine.seats import Seen
from warroom.engine.words import look_up
from warroom.rules.grid.activation import ACTIONS
from warroom.rules.grid.options import BreakTheLine
from warroom.rules.grid.roster import FULL_UNIT
from warroom.rules.grid.setting import Setting

ARMIES = {
    "poor": {"levy": 5, "slingers": 1},
    "regular": {"spearmen": 4, "archers": 1, "light horse": 1},
    "veteran": {"heavy foot": 2, "spearmen": 2, "archers": 1, "light horse": 1},
    "elite": {"heavy foot": 3, "heavy horse": 2, "crossbowmen": 1},
}
"""For each quality, the shares of a quick army."""

_LARGEST_QUICK_ARMY = 18 * FULL_UNIT


def quick(first: QuickSide, second: QuickSide) -> dict[str, object]:
    """Armies too large to play in an evening are scaled down together."""
    scale = -(-max(first.troops, second.troops) // _LARGEST_QUICK_ARMY)

    def army(side: QuickSide) -> dict[str, object]:
        shares = look_up(side.quality, ARMIES, "a quality")
        troops, (main, *others) = max(1, round(side.troops / scale)), shares
        split = {name: troops * shares[name] // sum(shares.values()) for name in others}
        split = {name: count for name, count in split.items() if count >= FULL_UNIT // 2}
        split = {main: troops - sum(split.values()), **split}
        units = [{"type": name, "strength": count} for name, count in split.items()]
        return {"name": side.name, "units": units}

    notes = f"Each fighter on the map stands for {scale:,}." * (scale > 1)
    return {"notes": notes, "sides": [army(first), army(second)]}


def aid(setting: Setting) -> list[Fact | Sheet]:
    options, land = setting.options, setting.land
    each = "a check for each" if options.break_the_line is BreakTheLine.CHECK_PER_DEGREE else "one"
    steadied = "Numbers, at half strength or more" if options.numbers_steady else ""
    checks = (
        ("A critical", f"natural {options.critical} or more", steadied),
        ("Break the line", f"won by degrees: {each}", f"minus the degrees; {steadied}".strip("; ")),
        ("Morale", "casualties below half, once a turn", "-1 a full tenth below half"),
        ("Panic", "a friend in sight flees", "as morale; +1 a friend in sight above half"),
        ("Restraint", "not to pursue", ""),
        ("Rally", "in cover or next to an unengaged friend", ""),
    )
    used = [land.terrains[mark] for mark in sorted(set("".join(land.rows)))]
    ground = tuple((kind.name, kind.effect) for kind in used if kind.effect)
    rules = {
        "A turn": "Each unit takes one action, in the order of d20 + Dexterity, rolled once.",
        "Opposed roll": "d20 + attack + 1 for every full ten fighters. "
        f"Every full {options.degree} points of margin are a degree.",
        "Casualties": "Damage, plus degrees won or less degrees lost, less armour and shield; "
        "at most one a fighter. In melee both units deal them.",
        "Reach x": "Best of x attack rolls and of two damage rolls; +2 damage against cavalry.",
        "Command check": f"d20 + Command needs {options.command_target}. The general's Command "
        f"serves in sight of him or within {options.general_heard} cells.",
        "Flight": "At double time, to cover or friends. A pursuer as fast that wins at Dexterity "
        "deals twice its damage.",
        "Victory": f"{options.army_breaks}% of the enemy's units are fleeing or gone; or more "
        f"objectives are held after turn {options.turn_limit}.",
    }
    actions = tuple((option.label, option.help) for option in ACTIONS.values())
    return [
        *(Fact(label, text, Seen.ALL) for label, text in rules.items()),
        Sheet("Actions", "One a turn", Seen.ALL, ("Action", "Effect"), actions),
        Sheet(
            "Command checks", "When and at what", Seen.ALL, ("Check", "When", "Modifiers"), checks
        ),
        *([Sheet("Terrain", "On this map", Seen.ALL, ("Ground", "Effect"), ground)] * bool(ground)),
    ]
