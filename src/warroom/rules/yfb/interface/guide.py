"""What a newcomer is told of these rules."""

from warroom.engine.display.guide import Guide

GUIDE = Guide(
    wish="A duel of bluffs",
    about="No dice and no map. Each round both sides bid in secret, "
    "from pools that must last the whole battle.",
    minutes=(10, 30),
    first_example="two-banners",
    hints=(
        "Both sides bid unseen. The higher Might, with its bid added, wins the round.",
        "Strategy and Magic do not come back during a fight, so win by as little as you can.",
        "Gambled Might is lost unless you win the round. A + after a number is half a point.",
    ),
    topics={
        "First contact": ("fear",),
        "Spells": ("spell", "spell effect", "spell losses", "spell undone", "counterspell"),
        "Dispels": ("dispel",),
        "Spotlight": ("spotlight", "deed"),
        "Bids": ("bid", "gamble"),
        "Combat": ("round", "tie", "score"),
        "Damage": ("damage", "losses"),
        "Added damage": ("added damage", "add"),
        "Healing": ("healing", "heal"),
        "A round": ("flight",),
        "Ending": ("fall",),
        "Retreat": ("retreat",),
        "Rout": ("rout",),
        "What each side sees": ("sighting",),
        "Sieges": ("orders", "lull", "relief"),
        "Food": ("stores", "hunger", "recovery"),
        "Desertion": ("desertion",),
        "Starvation": ("starvation", "helpless"),
        "Foraging": ("forage",),
        "Breaching": ("breaching", "wall defence"),
        "Escalade": ("escalade", "battlements"),
        "Through a breach": ("breach", "assault"),
        "Sortie": ("sortie",),
        "Passive combat": ("volley", "passive combat"),
        "Magic recovery": ("magic recovery",),
        "Player characters": ("character",),
    },
)
