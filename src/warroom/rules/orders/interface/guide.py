"""What a newcomer is told of these rules."""

from warroom.engine.display.guide import Guide

GUIDE = Guide(
    wish="A massed game with miniatures",
    about="Fantasy brigades, drawn turns, and orders that may never arrive. "
    "On the screen, or beside your table.",
    minutes=(60, 180),
    first_example="even-field",
    hints=(
        "The sides do not take turns. A token drawn from the bag says who gives the next order.",
        "An order needs 2d6 at or under the commander's Intelligence plus the unit's. "
        "A unit that fails takes no more this turn.",
        "Units that touch are a brigade, and move on one order.",
        "An army breaks if its general dies, so keep him near the troops but out of the way.",
    ),
    topics={
        "The turn": ("turn",),
        "The command system": (
            *("enemy close", "own-accord", "hold", "react", "stand and shoot", "evade"),
            *("stupidity", "refused", "character", "order"),
        ),
        "The bag": ("draw", "pass"),
        "Order test": ("order passed", "test"),
        "Failure": ("order failed",),
        "Move": ("move", "fall back"),
        "Charge": ("charge", "falls short"),
        "Shoot": ("shooting", "aim"),
        "Rally": ("rally",),
        "Hitting": ("hit", "save", "stands lost", "destroyed"),
        "Fighting": ("blows", "combat"),
        "Result": ("driven back", "trapped"),
        "Moving and fighting": ("escape", "slain"),
        "Field rules": ("morale passed", "morale failed", "flees"),
        "Spells": ("bolt", "ward"),
        "Set-up": ("deploy", "deployed"),
        "Victory": ("broke", "reckoning"),
        "Beside real miniatures": ("possible", "cover", "arrival", "losses", "aftermath"),
    },
)
