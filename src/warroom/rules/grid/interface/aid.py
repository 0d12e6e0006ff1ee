"""The rules on one page."""

from warroom.engine.picture import Fact, Sheet
from warroom.engine.seats import Seen
from warroom.rules.grid.book.setting import Setting
from warroom.rules.grid.interface.forms import ACTIONS
from warroom.rules.grid.scenario.options import BreakTheLine

_CHECK_COLUMNS = ("Check", "When", "Modifiers")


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
        ("Rally", "in cover or terrain, or next to an unengaged friend", ""),
    )
    ground = tuple((kind.name, kind.effect) for kind in land.kinds if kind.effect)
    rules = {
        "A turn": "Each unit takes one action, in the order of d20 + Dexterity, rolled once.",
        "Opposed roll": "d20 + attack + 1 for every full ten fighters. "
        f"Every full {options.degree} points of margin are a degree.",
        "Casualties": "Damage, plus degrees won or less degrees lost, less armour and shield; "
        "at most one a fighter. In melee both units deal them.",
        "Reach x": "Best of x attack rolls and of two damage rolls; +2 damage against cavalry.",
        "Command check": f"d20 + Command needs {options.command_target}. The general's Command "
        f"serves in sight of him or within {options.general_heard} cells.",
        "Flight": "At double time, to cover, terrain or friends. A pursuer as fast that wins at "
        "Dexterity deals twice its damage.",
        "Victory": f"{options.army_breaks}% of the enemy's units are fleeing or gone; or more "
        f"objectives are held after turn {options.turn_limit}.",
    }
    actions = tuple((option.label, option.help) for option in ACTIONS.values())
    sheets = [
        Sheet("Actions", "One a turn", Seen.ALL, ("Action", "Effect"), actions),
        Sheet("Command checks", "When and at what", Seen.ALL, _CHECK_COLUMNS, checks),
    ]
    if ground:
        sheets.append(Sheet("Terrain", "On this map", Seen.ALL, ("Ground", "Effect"), ground))
    return [*(Fact(label, text, Seen.ALL) for label, text in rules.items()), *sheets]
