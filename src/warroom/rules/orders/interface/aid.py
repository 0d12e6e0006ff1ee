"""The order of play and the tables, on one page."""

from collections.abc import Iterator

from warroom.engine.picture import Fact, Sheet
from warroom.engine.seats import Seen
from warroom.rules.orders.book.command.orders import chance
from warroom.rules.orders.book.setting import Setting
from warroom.text.wording import counted, percent


def aid(setting: Setting) -> Iterator[Fact | Sheet]:
    options, told = setting.options, setting.told
    steps = {
        "Enemy close": (
            f"A unit with an enemy within {told(setting.enemy_close)} may charge, shoot or "
            "fall back as its whole turn, unless it is stupid."
        ),
        "Orders": (
            "Draw a token. That side gives one order, or passes. Repeat until the bag is empty."
        ),
        "Combat": "Units in contact fight, with no orders.",
        "Characters": f"Each moves up to {told(setting.character_move)}, and may join a unit.",
    }
    length = f"Up to {counted(options.turns, 'turn')}"
    yield Sheet("The turn", length, Seen.ALL, ("Step", "What happens"), (*steps.items(),))
    ranks = ((rank.capitalize(), told(far), str(n)) for rank, (far, n) in setting.ranks.items())
    columns = "Type", "Range", "Orders"
    yield Sheet("Characters", "One token for each order", Seen.ALL, columns, (*ranks,))
    scores = range(2, options.score_cap + 1)
    chances = ("Passes", *(percent(chance(score)) for score in scores))
    test = "2d6 at or under the commander's Intelligence plus the lowest in the brigade"
    yield Sheet("Order test", test, Seen.ALL, ("Score", *map(str, scores)), (chances,))
    rules = {
        "Orders": (
            "A 2 always passes and a 12 always fails. A unit takes up to "
            f"{counted(options.orders_per_unit, 'order')} a turn, and none after a failure, a "
            "charge or shooting."
        ),
        "Charged": (
            f"Hold, stand and shoot, or fall back {options.evade_move}% of a move. Stupid "
            "units hold."
        ),
        "Moving": (
            "The corner that goes farthest pays for a wheel. Difficult ground leaves "
            f"{options.difficult_move}% of a move."
        ),
    }
    if options.fighting:
        rules |= {
            "Hitting": (
                f"A d6 hits on {options.hit_on}+, or {options.cover_hit_on}+ against cover. The "
                "target rolls its save for each hit."
            ),
            "Attacks": (
                f"Each stand: +{options.charge_attacks} for charging, -{options.flanked_attacks} "
                "if engaged in flank or rear. Characters add theirs."
            ),
            "Result": (
                f"The side that took more hits falls back {told(setting.fall_back)} for each hit "
                "of the difference, or loses a stand."
            ),
            "Spells": (
                "Test on twice the wizard's Intelligence. Bolt: "
                f"{counted(options.bolt_shots, 'shot')}, no save. Ward: +{options.ward_save} to a "
                "save this turn."
            ),
        }
    if setting.has_morale:
        rules["Morale"] = (
            "After the combats, a unit with a check to take rolls 2d6 at or under "
            f"{options.morale} plus its Intelligence, or flees the field."
        )
    general = "" if "general just fell" in setting.situations else "its general dies or "
    rules["Victory"] = (
        f"An army breaks when {general}{options.break_at}% of its units are gone. Otherwise "
        "points decide."
    )
    yield from (Fact(label, text, Seen.ALL) for label, text in rules.items())
