"""The play aid: the order of play and the tables, under a scenario's options."""

from warroom.engine.board import INCH
from warroom.engine.picture import Fact, Sheet
from warroom.engine.seats import Seen
from warroom.rules.fudgewar.book.morale import MORALE_TABLE
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.interface.wording import GOALS
from warroom.rules.fudgewar.scenario.traits import named
from warroom.text.wording import listed, signed


def aid(setting: Setting) -> list[Fact | Sheet]:
    options, told = setting.options, setting.told
    spared = ["bases", "vehicles" if options.steady_vehicles else "vehicles without drivers"]
    spared += ["those inside", *(["neutrals"] if options.steady_neutrals else [])]
    facts = {
        "Order of play": "Initiative, movement, shooting, hand-to-hand, aid. A figure attacks or "
        "aids once a turn, in order of its side's initiative plus its leader's Training.",
        "To win": f"{GOALS[setting.scenario.victory]}, within {options.turns} turns.",
        "Leaders": f"A commander reaches {told(12 * INCH)}, or twice that with a communicator; a "
        f"hero {told(6 * INCH)}; a trooper {told(3 * INCH)}.",
        "Moving": f"Difficult ground costs {options.difficult_ground} times its length. An "
        f"obstacle needs {named(options.obstacle)} on Movement. Vehicles pay "
        f"{told(setting.turning)} per 45 degrees.",
        "To hit": f"Offense + 4dF must beat Defense + 4dF + cover (light "
        f"{signed(options.light_cover)}, heavy {signed(options.heavy_cover)}). Each level that the "
        f"target's Scale is larger is -1 to that, and smaller +1, up to {options.scale_limit}.",
        "Blasts": f"Unopposed; cover adds to the result needed. A miss strays "
        f"{told(setting.scatter)} a level. Squares of {told(INCH)}, at -1 damage for each ring "
        "from the centre.",
        "Flight": f"A failed check means a full move away. Squads within {told(INCH)} of the path "
        "check too. Fugitives try to rally at the end of each phase. A forced check needs at least "
        "Mediocre. When a commander dies or leaves the table all check; later checks are at -1.",
        "Who checks": f"Every squad that was attacked, but not {listed(spared, 'or')}.",
    }
    bands = (
        ("In contact", "Poor"),
        ("Half its range", named(options.short_range)),
        ("Its range", named(options.medium_range)),
        ("Twice its range", named(options.long_range)),
    )
    wounds = (
        ("Below 0", "No damage"),
        ("0 or 1", "A scratch; every fourth is an injury"),
        ("2 or 3", "An injury: one hit, and -1 to all rolls"),
        ("4 or more", "A kill"),
    )
    morale = tuple((f"{int(share * 100)}%", named(result)) for share, result in MORALE_TABLE)
    return [
        *(Fact(label, text, Seen.ALL) for label, text in facts.items()),
        Sheet("Range", "The least result that hits", Seen.ALL, ("Within", "Needs"), bands),
        Sheet("Damage", "Damage + 4dF - Defense - Scale", Seen.ALL, ("Result", "Wound"), wounds),
        Sheet("Morale", "Best Training + 4dF", Seen.ALL, ("Left, at most", "Needs"), morale),
    ]
