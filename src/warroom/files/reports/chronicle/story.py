"""Puts a chronicle together."""

from collections.abc import Iterator

from msgspec.structs import asdict

from warroom.campaign.book import ending, people
from warroom.engine.seats import Seat
from warroom.files.reports.blocks import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Passage,
    Report,
    Table,
    aside,
    edition,
)
from warroom.files.reports.chronicle.battles import Played, stories
from warroom.files.reports.chronicle.course import course
from warroom.files.reports.chronicle.history import WarHistory
from warroom.play.battle import Battle
from warroom.text.wording import counted, listed

_ACCOUNT = {"began": "Began", "joined": "Joined", "standing": "In the ranks", "wounded": "Wounded"}
_ACCOUNT |= {"fled": "Scattered", "deserted": "Deserted", "captured": "Captured", "dead": "Dead"}
_ACCOUNT |= {"left": "Gone"}


def chronicle(war: Battle, seat: Seat, title: str, played: Played) -> Report:
    history = WarHistory(war, seat)
    view, campaign = history.battle.view(seat), history.setting.campaign
    outcome, known = view.outcome, history.known.state

    def blocks() -> Iterator[Block]:
        yield from (aside(each) for each in campaign.notes.split("\n\n") if each.strip())
        yield Heading("The war")
        yield from course(history)
        if outcome:
            yield Paragraph((Passage(outcome.text, strong=True),))
        elif not history.happenings:
            yield aside("There is no news yet.")
        if known.fought:
            yield Heading("The battles")
            yield from stories(history, played)
        yield Heading("How the factions stand")
        yield from _standings(history)
        if known.people:
            yield Heading("The characters")
            yield Bullets((*_characters(history),))

    about: dict[str, str | int | list[str] | None] = {
        "rules": campaign.rules,
        "edition": edition(seat, view.sides),
        "sides": [*view.sides],
        "winner": outcome.winner if outcome else None,
        "ending": outcome.reason.value if outcome else "unfinished",
        "length": counted(view.rounds, "day"),
        "characters": [each.name for each in known.people],
    }
    return Report(
        title or view.name,
        edition(seat, view.sides),
        view.sides,
        outcome.text if outcome else f"Not yet decided: {view.clock.lower()}.",
        about,
        (*blocks(),),
        f"Rules: {history.rules.credit}.",
        factions=campaign.faction_liveries,
    )


def _standings(history: WarHistory) -> Iterator[Table]:
    """Everybody knows who holds the places. A faction knows only its own account."""
    war, names = history.known, history.setting.names
    held = [*zip(history.setting.campaign.places, war.places, strict=True)]
    rows = (
        (
            names[side],
            str(ending.worth(war, side)),
            listed(place.name for place, holding in held if holding.held_by == side) or "none",
        )
        for side in war.sides
    )
    yield Table(("Faction", "Worth", "Places"), (*rows,))
    sides = [side for side in war.sides if history.seat in (Seat.GM, Seat.of(side))]
    accounts = {names[side]: asdict(people.account(war, side)) for side in sides}
    if keys := [key for key in _ACCOUNT if any(each[key] for each in accounts.values())]:
        figures = ((name, *(f"{own[key]:,}" for key in keys)) for name, own in accounts.items())
        yield Table(("People", *(_ACCOUNT[key] for key in keys)), (*figures,))


def _characters(history: WarHistory) -> Iterator[Paragraph]:
    for person in history.known.state.people:
        sheet, army = people.sheet(person), history.known.armies.get(person.army)
        name = Passage(f"{person.name} ({history.setting.names[person.faction]}).", strong=True)
        state = sheet.health.value.capitalize() + (f", with {army.name}" if army else "")
        told = (f"{each.rstrip('.')}." for each in (state, *sheet.deeds, sheet.fate) if each)
        yield Paragraph((name, *map(Passage, told)))
