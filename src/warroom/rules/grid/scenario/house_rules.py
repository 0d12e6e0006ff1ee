"""What these rules offer to house rules. `book/house/situations.py` says when each holds."""

from warroom.engine.house_rules.declaration import UNIT, Declaration, ShippedSet, Situation, Value
from warroom.ground.cells.terrain import MOST_DEFENCE
from warroom.ground.cells.terrain import STOCK as STOCK_TERRAIN
from warroom.rules.grid.scenario.stock import STOCK

TERRAIN = "terrain"

VALUES = (
    Value("attack", "Its opposed roll in melee, when it shoots and when it is shot at."),
    Value("damage", "The damage that it rolls, before degrees and armour.", multiplies=True),
    Value("armour", "What its armour and shields take off a blow or a shot.", multiplies=True),
    Value("casualties", "What it loses to a blow or a shot, after armour.", multiplies=True),
    Value("dexterity", "Its rolls for turn order, skirmishing and pursuit."),
    Value("command", "Every Command check that it makes."),
    Value("morale", "Its Command checks not to flee, and to rally."),
    Value(
        "break point",
        "The per cent of its strength below which casualties make it check: 50 by the book.",
    ),
    Value(
        "checks at the general's fall",
        "The Command checks, up to 5, that it must pass when its general is lost.",
    ),
    Value("move", "The cells in its full move, judged where it starts.", multiplies=True),
    Value("range", "The metres that it can shoot; a cell is 10.", multiplies=True),
)

_SUFFERED = ("armour", "casualties", "command", "morale", "break point")
_MELEE = ("attack", "damage", *_SUFFERED)
_ANY_FIGHT = (*_MELEE, "range")
_NOT_MELEE = ("shooting", "shot at", "pursuing", "rallying")

SITUATIONS = (
    Situation(
        "attacking",
        "It attacks, charges or tries to break the line.",
        _MELEE,
        ("defending", "charged", *_NOT_MELEE),
    ),
    Situation("defending", "It is attacked or charged.", _MELEE, ("charging", *_NOT_MELEE)),
    Situation("in melee", "It is attacking or defending.", _MELEE, _NOT_MELEE),
    Situation(
        "charging", "It charges.", _MELEE, ("charged", "braced", "in a shield wall", *_NOT_MELEE)
    ),
    Situation("charged", "It is charged.", _MELEE, _NOT_MELEE),
    Situation(
        "shooting",
        "It shoots, in a skirmish too.",
        ("attack", "damage", "range"),
        ("shot at", "pursuing", "rallying"),
    ),
    Situation("shot at", "It is shot at.", ("attack", *_SUFFERED), ("pursuing", "rallying")),
    Situation("pursuing", "It has caught a fleeing unit.", ("damage",), ("rallying",)),
    Situation("rallying", "It tries to rally.", ("command", "morale")),
    Situation(
        "higher",
        "It is on raised ground, such as a hill, and its enemy is not.",
        _ANY_FIGHT,
        ("lower",),
    ),
    Situation("lower", "Its enemy is on raised ground, and it is not.", _ANY_FIGHT),
    Situation(
        "on the flank",
        "It stands two steps round from its enemy's facing, just outside the arc.",
        _ANY_FIGHT,
        ("in the rear",),
    ),
    Situation("in the rear", "It stands further round still, behind its enemy.", _ANY_FIGHT),
    Situation(
        "outnumbering", "It has at least twice its enemy's fighters.", _ANY_FIGHT, ("outnumbered",)
    ),
    Situation("outnumbered", "Its enemy has at least twice its fighters.", _ANY_FIGHT),
    Situation("against cavalry", "Its enemy is cavalry.", _ANY_FIGHT),
    Situation("against <unit>", "Its enemy has that side, name, stock type or tag.", _ANY_FIGHT),
    Situation(
        "behind defences",
        "Counts once for each point by which its ground's `defence` exceeds its enemy's.",
        excludes=("against defences",),
        most=MOST_DEFENCE,
    ),
    Situation(
        "against defences",
        "Counts once for each point by which the `defence` of its enemy's ground exceeds its own.",
        _ANY_FIGHT,
        most=MOST_DEFENCE,
    ),
    Situation(
        "in <terrain>",
        "Its cell has the terrain of that name, such as woods.",
        excludes=("in <terrain>",),
    ),
    Situation("in cover", "It has taken cover, or its ground gives cover."),
    Situation("engaged", "An enemy is next to it."),
    Situation(
        "flanked", "An enemy that is not fleeing is next to it, on its flank or in its rear."
    ),
    Situation(
        "supported", "A friend that is not fleeing is next to it on its left, and one on its right."
    ),
    Situation("mounted", "It is cavalry."),
    Situation("braced", "It has braced for a charge."),
    Situation("in a shield wall", "It has formed a shield wall."),
    Situation("below half strength", "It has lost more than half of its fighters."),
    Situation(
        "fleeing",
        "It is fleeing.",
        excludes=("attacking", "charging", "shooting", "pursuing", "braced"),
    ),
    Situation("general near", "It sees or hears its general.", excludes=("general fallen",)),
    Situation(
        "general fallen",
        "Its general's unit is destroyed or off the field, or he lost a challenge.",
    ),
    Situation(
        "army losses",
        "Counts once for each full tenth of its army that is dead or off the field.",
        most=10,
    ),
    Situation("from turn <number>", "It is that turn, or a later one."),
)

FIELD_RULES = ShippedSet(
    "field rules",
    "Height, flanks and ramparts count, and an army breaks before it is ground away.",
    (
        {"name": "Height", "when": "higher", "add": {"attack": 3, "range": 30}},
        {"name": "Flank attack", "when": "in melee, on the flank", "add": {"attack": 3}},
        {"name": "Rear attack", "when": "in melee, in the rear", "add": {"attack": 5}},
        {"name": "Outflanked", "when": "flanked", "add": {"morale": -2, "break point": 25}},
        {"name": "Shoulder to shoulder", "when": "supported", "add": {"morale": 2}},
        {"name": "Ramparts", "when": "behind defences", "add": {"attack": 1, "morale": 1}},
        {
            "name": "The general falls",
            "when": "general fallen",
            "add": {"checks at the general's fall": 1, "morale": -2},
        },
        {
            "name": "The army wavers",
            "when": "army losses",
            "add": {"break point": 20, "morale": -2},
        },
    ),
)

DECLARED = Declaration(VALUES, SITUATIONS, [FIELD_RULES], {UNIT: STOCK, TERRAIN: STOCK_TERRAIN})
