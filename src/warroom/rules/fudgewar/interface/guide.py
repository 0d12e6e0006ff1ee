"""What a newcomer is told of these rules."""

from warroom.engine.display.guide import Guide

GUIDE = Guide(
    wish="A skirmish with miniatures",
    about="Any toy can be a figure, bought with points. "
    "Play on the screen, or let it keep the books beside your table.",
    minutes=(45, 120),
    first_example="orchard",
    hints=(
        "A turn is initiative, movement, shooting, and then hand-to-hand. "
        "Each figure attacks once in it.",
        "Cover makes a figure harder to hit, and so does range.",
        "Keep squads within reach of a leader: they attack sooner, and are steadier.",
    ),
    topics={
        "The turn": ("deploy", "initiative", "advantage"),
        "Movement and terrain": ("move", "movement", "obstacle"),
        "Attacks": (
            *("shooting", "attack", "shot", "throw", "hand-to-hand", "no shot", "scatter"),
            *("defence", "blast", "range"),
        ),
        "Damage": ("damage", "no damage", "scratch", "injury", "kill", "aid", "healing", "repair"),
        "Morale": ("morale", "flight", "panic", "rally", "commander lost", "shock", "leader"),
        "Unit types and ambush": ("boarding", "roaming", "ambush", "mine", "mine laid", "wreck"),
        "Winning (house)": ("objective", "holders"),
        "Beside real miniatures": ("stations",),
        "Player characters": ("character",),
    },
)
