"""What a newcomer is told of these rules."""

from warroom.engine.display.guide import Guide

GUIDE = Guide(
    wish="A battle on a map",
    about="Companies of up to a hundred charge, brace and rout on squares or hexes, "
    "with d20 rolls that role-players know.",
    minutes=(30, 120),
    first_example="millbrook",
    hints=(
        "Units act one at a time. Click a place or an enemy to see what the unit could do, "
        "and click again to do it.",
        "A charge adds 2 to the attack. A unit that has braced adds 2 against it.",
        "A unit below half strength may flee, and take its neighbours with it.",
        "To go faster, select several units and give them a standing order.",
    ),
    topics={
        "Units and the turn": ("deploy", "deployment", "initiative", "objective"),
        "Facing, movement and sight": ("move", "turn"),
        "Actions": ("action", "double", "brace", "wall", "cover", "reload", "hold", "flee"),
        "Combat": (
            *("shoot", "charge", "attack", "defence", "damage", "break", "skirmish"),
            *("destroyed", "critical"),
        ),
        "Morale": (
            *("line", "morale", "panic", "flight", "restraint", "pursue", "pursuit", "caught"),
            *("Dexterity", "rally", "fled"),
        ),
        "Standing orders": ("orders",),
        "Player characters": ("character",),
    },
)
