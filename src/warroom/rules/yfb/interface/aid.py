"""The players' aid: the order of play and the tables, on one page."""

from collections.abc import Iterator

from warroom.engine.picture import Fact, Sheet
from warroom.engine.seats import Seen
from warroom.rules.yfb.book.setting import Setting


def aid(setting: Setting, siege: bool) -> Iterator[Fact | Sheet]:
    options = setting.options
    steps = {
        "each side may cast a spell unseen, then dispel for twice the cost": setting.spells,
        "the spotlight: a deed is worth up to 1+ either way": options.spotlight,
        "bid unseen: Strategy (up to Might) and Magic add 1 each, a gambled point a +": True,
        f"at most {options.most_gambled}% of Might may be gambled": options.most_gambled < 100,
        "the higher effective Might wins, and any other gamble is lost": True,
        "the winner may add Magic to its damage, up to double": True,
        "both may heal with Magic, point for point": True,
        "damage above Morale puts as much Might to flight": True,
    }
    yield Fact(
        "A round", "A + is half a point", Seen.ALL, tuple(s for s, on in steps.items() if on)
    )
    rows = (
        ("Loser", "a + per whole point of the winner's Might, and at least a +"),
        ("Winner", "a + per full 2 of the loser's; none if its own is at least double"),
        ("Each, in a tie", "a + per full 2 of the other's"),
    )
    yield Sheet("Damage", "From actual Might", Seen.ALL, ("To", "Damage"), rows)
    leaving = "retreat: two rounds at minus 1, half damage", "rout: one round at minus 2, no damage"
    yield Fact("Leaving", "Declared with the bid", Seen.ALL, leaving)
    arms = (
        "missile troops add a + per point until the army takes damage, then count half",
        "Fear above Morale puts as much Might to flight, at first contact",
    )
    yield Fact("Troops", "Missiles and Fear", Seen.ALL, arms)
    if siege:
        day = (
            "eat a food point per Might; each point short is a + of hunger, until two full days",
            "hunger above Morale deserts, once; hunger above Might kills daily",
            "foragers find 3 food per point above the secret difficulty",
            "Might at the walls loses what half the garrison exceeds it by; the rest is damage",
            f"escalade: defenders add the CPD until the attackers {setting.walls_hold_until}",
            "through a breach: the attackers deal 5 less damage in the first round",
            f"missile Might above the enemy's plus {options.siege_cover} is damage",
            "Magic counts on either side of that match, and may heal the damage",
            f"a day without spending Magic restores {options.magic_recovery}% of it",
        )
        yield Fact("A siege day", "Orders are given unseen, and stand", Seen.ALL, day)
    book = setting.spells if siege else setting.battle_spells
    if spells := tuple((name, str(each.cost), each.describe()) for name, each in book.items()):
        yield Sheet("Spells", "One a round", Seen.ALL, ("Spell", "Magic", "Effect"), spells)
