"""The one-page rules aid, read off the rules themselves."""

from collections.abc import Iterator

from warroom.engine.ladder import LEGENDARY, POOR, level_name
from warroom.engine.picture import Fact, Sheet
from warroom.engine.seats import Seen
from warroom.rules.fudge.book.casualties import percent_slain
from warroom.rules.fudge.book.morale import morale_lost
from warroom.rules.fudge.scenario.model import SAMPLE_MODIFIERS, Scenario
from warroom.text.wording import signed


def aid(scenario: Scenario) -> Iterator[Fact | Sheet]:
    options = scenario.options
    paragraphs = {
        "A round": "Each side rolls 4dF on its Fighting Ability, and both results apply at once. "
        "An army whose Morale falls below Terrible breaks.",
        "Criticals": options.criticals
        and "A roll of +4 raises your Morale a level. A roll of -4 lowers your Fighting Ability.",
        "Manoeuvres": options.manoeuvres
        and "Declared in secret. An offensive doubles all casualties; a defensive halves them.",
        "Scale": options.casualties
        and "The larger multiply their kills by the difference in Scale, and the smaller divide.",
        "Withdrawal": "Your leader must beat the enemy's on a Tactics roll, or reach Fair if they "
        "have none. On a failure the enemy attacks alone.",
        "Hunger": scenario.siege
        and "Each day without supplies the garrison rolls its Morale against the day's difficulty, "
        "or loses a level until it is supplied.",
    }
    yield from (Fact(title, text, Seen.ALL) for title, text in paragraphs.items() if text)
    width = 3 if options.casualties else 2
    rows = (
        (level_name(result), str(morale_lost(result)), f"{percent_slain(result)}%")[:width]
        for result in range(POOR, LEGENDARY + 3)
    )
    columns = ("Result", "Enemy Morale lost", "Kills, of your own number")[:width]
    yield Sheet("Results", "", Seen.ALL, columns, tuple(rows))
    samples = (
        (signed(levels), ", ".join(n for n, each in SAMPLE_MODIFIERS.items() if each == levels))
        for levels in dict.fromkeys(SAMPLE_MODIFIERS.values())
    )
    yield Sheet("Sample modifiers", "", Seen.ALL, ("Levels", "For"), tuple(samples))
