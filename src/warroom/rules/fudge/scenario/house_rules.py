"""What these rules offer to house rules."""

from warroom.engine.house_rules.declaration import Declaration, Situation, Value

_IN_A_ROUND = ("attack", "shock", "morale", "damage", "casualties")
IN_A_SIEGE = frozenset({"besieging", "besieged", "in an assault", "in a sortie", "hungry"})

DECLARED = Declaration(
    values=(
        Value("attack", "Its Fighting Ability, in levels"),
        Value("shock", "Its result, for the Morale that the enemy loses and not for casualties"),
        Value("morale", "Taken off the enemy's result, for the Morale that it loses"),
        Value("damage", "The troops that it kills in a round, with casualties on", multiplies=True),
        Value("casualties", "The troops that it loses in a round, likewise", multiplies=True),
        Value("tactics", "Its leader's roll when either side tries to withdraw"),
        Value("hunger", "The garrison's Morale roll on a day without supplies"),
    ),
    situations=(
        Situation("outnumbering", "It has more troops standing", excludes=("outnumbered",)),
        Situation("outnumbered", "It has fewer troops standing"),
        Situation("below half strength", "Fewer than half of its troops are standing"),
        Situation("shaken", "Its Morale is lower than it was at the start"),
        Situation("better led", "Its leader has the higher Tactics, or is the only one"),
        Situation("general fallen", "It has lost a leader to a character's challenge"),
        Situation(
            "winning",
            "The last round cost the enemy more Morale than it",
            excludes=("losing",),
        ),
        Situation("losing", "The last round cost it more Morale than the enemy"),
        Situation(
            "on the offensive",
            "It has declared that manoeuvre",
            values=_IN_A_ROUND,
            excludes=("on the defensive",),
        ),
        Situation("on the defensive", "It has declared that manoeuvre", values=_IN_A_ROUND),
        Situation("against <unit>", "The enemy is that side, or has such a unit standing"),
        Situation("from turn <number>", "From that round on; in a siege, from that day"),
        Situation("besieging", "It is outside the walls of a siege", excludes=("besieged",)),
        Situation("besieged", "It is the garrison"),
        Situation(
            "in an assault",
            "An assault is being fought",
            values=(*_IN_A_ROUND, "tactics"),
            excludes=("in a sortie",),
        ),
        Situation("in a sortie", "A sortie is being fought", values=(*_IN_A_ROUND, "tactics")),
        Situation("hungry", "Hunger has cost it Morale", excludes=("besieging",)),
    ),
)
