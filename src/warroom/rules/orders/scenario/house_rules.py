"""What these rules offer to house rules, and the `field rules` that they ship."""

from warroom.engine.house_rules.declaration import UNIT, Declaration, ShippedSet, Situation, Value
from warroom.rules.orders.scenario.stock import ARMS, LINES, MOST_STANDS
from warroom.rules.orders.scenario.terrain import MOST_DEFENCE, Kind

VALUES = (
    Value("command", "The score of its order test. A brigade tests on its lowest."),
    Value("attack", "The dice that each stand rolls, in combat or shooting.", multiplies=True),
    Value("to hit", "Each of those dice. A 1 always misses and a 6 always hits."),
    Value("armour", "Its roll to save. +1 gives 6+ to a unit with no save."),
    Value("damage", "The hits of its attack, if any get past the save.", multiplies=True),
    Value("casualties", "The hits that it takes from an attack, if any.", multiplies=True),
    Value("checks", "Above 0, it takes a morale check after the turn's combats."),
    Value("morale", "The score of that check. A unit that fails flees the field."),
    Value("move", "Its move, in inches.", multiplies=True),
    Value("range", "How far it shoots, in inches.", multiplies=True),
)
_DEALING, _TAKING = ("attack", "to hit", "damage"), ("armour", "casualties")
ATTACKS, _CHECKS = (*_DEALING, *_TAKING), ("checks", "morale")

# Those that the players may have to be asked come last, since rules test them in this order.
SITUATIONS = (
    Situation("from turn <number>", "It is that turn or a later one."),
    Situation("in melee", "The attack is in a combat.", ATTACKS, ("shooting", "shot at")),
    Situation("shooting", "It is shooting.", (*_DEALING, "range"), ("engaged", "charging")),
    Situation("shot at", "A volley or a bolt is aimed at it.", _TAKING),
    Situation("attacking", "It shoots, or has charged into this combat.", ATTACKS),
    Situation("defending", "It is shot at, or fights without charging.", ATTACKS, ("attacking",)),
    Situation("charging", "It has charged this turn.", (*ATTACKS, *_CHECKS)),
    Situation("charged", "Its enemy has charged this turn.", ATTACKS),
    Situation("against <unit>", "Its enemy is of that side, name, type or tag.", ATTACKS),
    Situation("engaged", "It is in contact with an enemy."),
    Situation("flanked", "It is engaged in flank or rear, or was in this turn's combat."),
    Situation(
        "outnumbering", "It has at least twice its enemy's stands.", ATTACKS, ("outnumbered",)
    ),
    Situation("outnumbered", "Its enemy has at least twice its stands.", ATTACKS),
    Situation("ordered", "It has had an order this turn. Counts the orders.", most=10),
    Situation("stands lost", "It has lost stands. Counts them.", most=MOST_STANDS),
    Situation("below half strength", "It has fewer than half of its stands."),
    Situation("just lost a stand", "It has lost a stand this turn."),
    Situation("beaten", "Its side lost its combat this turn.", _CHECKS),
    Situation("beaten by <number>", "It lost that combat by so many hits or more.", _CHECKS),
    Situation("mounted", "It is cavalry."),
    Situation("led", "A character has joined it."),
    Situation("general fallen", "Its general is dead or out of the battle."),
    Situation(
        "general just fell",
        "Its general has fallen since the last morale checks. If a rule names this, a general's "
        "fall no longer breaks his army.",
        _CHECKS,
    ),
    Situation(
        "army losses", "Its army has lost stands, dead or fled. Counts each whole tenth.", most=10
    ),
    Situation("army has lost <number>%", "That share of its army's stands are dead or fled."),
    Situation("losing", "Its army has lost a greater share of its stands than the enemy's."),
    Situation("on the flank", "It attacks its enemy's flank.", _DEALING, ("in the rear",)),
    Situation("in the rear", "It attacks its enemy's rear.", _DEALING),
    Situation("general near", "Its general is within his command range of it."),
    Situation("supported", "It has a friend within 4 inches on each side."),
    Situation(
        "higher",
        "It is on higher ground than its enemy, or farther up the same hill.",
        (*ATTACKS, "range"),
        ("lower",),
    ),
    Situation("lower", "Its enemy is higher.", ATTACKS),
    Situation(
        "behind defences",
        "It holds terrain with a `defence` against its enemy. Counts the points.",
        ATTACKS,
        ("charging",),
        MOST_DEFENCE,
    ),
    Situation(
        "against defences",
        "Its enemy holds such terrain. Counts the points.",
        ATTACKS,
        most=MOST_DEFENCE,
    ),
    Situation("in cover", "Its centre is in terrain that gives cover."),
    Situation("in <terrain>", "Its centre is in that kind of terrain."),
    Situation("enemy in <terrain>", "Its enemy's centre is in that kind of terrain.", ATTACKS),
)

FIELD_RULES = ShippedSet(
    "field rules",
    "Height, flanks and ramparts count, and units check morale as their army's losses mount.",
    [
        {"name": "Height", "when": ["higher"], "add": {"to hit": 1, "range": 4}},
        {"name": "Uphill charge", "when": ["lower", "charging"], "add": {"to hit": -1}},
        {"name": "Flank attack", "when": ["on the flank", "in melee"], "add": {"attack": 1}},
        {"name": "Rear attack", "when": ["in the rear", "in melee"], "add": {"attack": 2}},
        {"name": "Outflanked", "when": ["flanked"], "add": {"morale": -2}},
        {"name": "Shoulder to shoulder", "when": ["supported"], "add": {"morale": 1}},
        {"name": "Ramparts", "when": ["behind defences"], "add": {"armour": 1}},
        {"name": "Storming", "when": ["against defences", "in melee"], "add": {"attack": -1}},
        {"name": "Beaten", "when": ["beaten"], "add": {"checks": 1}},
        {"name": "The general falls", "when": ["general just fell"], "add": {"checks": 1}},
        {"name": "Without a general", "when": ["general fallen"], "add": {"morale": -2}},
        {"name": "The army wavers", "when": ["army has lost 20%", "losing"], "add": {"checks": 1}},
        {"name": "Mounting losses", "when": ["army losses"], "add": {"morale": -1}},
    ],
)

DECLARED = Declaration(
    VALUES,
    SITUATIONS,
    [FIELD_RULES],
    {UNIT: [*LINES, *dict.fromkeys(ARMS.values()), "stupid"], "terrain": [*map(str, Kind)]},
)
