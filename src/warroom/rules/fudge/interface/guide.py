"""What a newcomer is told of these rules."""

from warroom.engine.display.guide import Guide

GUIDE = Guide(
    wish="A battle settled in ten minutes",
    about="Whole armies roll once a round until one's Morale gives out. "
    "There is no map, and the story goes straight on.",
    minutes=(5, 15),
    first_example="ford",
    hints=(
        "Each round both armies roll four Fudge dice. A result of Fair or better costs the "
        "enemy Morale.",
        "An army breaks when its Morale falls below Terrible. Watch that, more than the dead.",
        "A general who is losing can try to withdraw, but only before a round's first die.",
    ),
    topics={
        "A round": ("attack", "morale", "break"),
        "Criticals": ("triumph", "setback"),
        "Casualties": ("casualties",),
        "Manoeuvres": ("manoeuvre", "manoeuvres"),
        "Withdrawal": ("withdrawal", "tactics"),
        "Contingents, separate": ("flight",),
        "Siege": ("supplies", "hunger", "relief"),
        "Assaults, sorties": ("order", "assault", "sortie", "lull"),
        "Player characters": ("character",),
    },
)
