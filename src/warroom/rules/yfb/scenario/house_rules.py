"""What these rules offer to house rules. Amounts are in whole points."""

from warroom.engine.house_rules.declaration import UNIT, Declaration, Situation, Value

_IN_A_FIGHT = ("attack", "morale", "damage", "casualties")
IN_A_SIEGE = frozenset(
    {"besieging", "besieged", "in an assault", "in a sortie", "shooting", "hungry"}
)

DECLARED = Declaration(
    values=(
        Value("attack", "Its effective Might"),
        Value("morale", "Its Morale, against damage, Fear and desertion"),
        Value("damage", "What it deals in a round or a volley, before Magic", multiplies=True),
        Value("casualties", "The damage that it takes, likewise", multiplies=True),
        Value("breaching", "The damage that it does to the walls in a day", multiplies=True),
    ),
    situations=(
        Situation(
            "outnumbering",
            "It has more Might; under hidden intelligence, it is in a higher band",
            excludes=("outnumbered",),
        ),
        Situation("outnumbered", "It has less Might, or is in a lower band"),
        Situation("below half strength", "It has lost more than half of its Might"),
        Situation("bloodied", "It has taken damage in this fight"),
        Situation("general fallen", "It has lost its general to a character's challenge"),
        Situation(
            "winning",
            "It won the latest round of this fight; for damage and Morale, the one being fought",
            values=_IN_A_FIGHT,
            excludes=("losing",),
        ),
        Situation("losing", "It lost that round", values=_IN_A_FIGHT),
        Situation("retreating", "It has begun a retreat or a rout", values=_IN_A_FIGHT),
        Situation("pursuing", "The enemy has begun one", values=_IN_A_FIGHT),
        Situation("against <unit>", "The enemy is that side, or has such a unit"),
        Situation("from turn <number>", "From that round on; in a siege, from that day"),
        Situation("besieging", "It is outside the walls of a siege", excludes=("besieged",)),
        Situation("besieged", "It is the garrison", values=_IN_A_FIGHT),
        Situation(
            "in an assault",
            "An escalade or an assault through the breach is being fought",
            values=_IN_A_FIGHT,
            excludes=("in a sortie", "shooting"),
        ),
        Situation(
            "in a sortie", "A sortie is being fought", values=_IN_A_FIGHT, excludes=("shooting",)
        ),
        Situation("shooting", "In a siege's passive combat", values=("damage", "casualties")),
        Situation("hungry", "Hunger is costing it effective Might"),
    ),
    words={UNIT: ("melee", "missile", "aerial")},
)
