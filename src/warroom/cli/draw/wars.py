"""A war in tables and as data: its factions, places and armies, and what a playtest found."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import asdict
from rich.console import RenderableType
from rich.text import Text

from warroom.app.wars import known_war
from warroom.campaign.book import ending, marching, people
from warroom.campaign.book.state import Army
from warroom.campaign.book.war import War
from warroom.campaign.interface import wording
from warroom.cli.draw import gauges, sides, story
from warroom.engine.seats import Seat, Side
from warroom.play.battle import Battle
from warroom.play.views import Line
from warroom.text.wording import counted, listed

if TYPE_CHECKING:
    from warroom.analysis.playtests.wars import WarReport


def _named(war: War, side: Side | None) -> Text:
    return Text("nobody") if side is None else sides.named(war.setting.names[side], side)


def _held(war: War, side: Side) -> list[str]:
    pairs = zip(war.setting.campaign.places, war.places, strict=True)
    return [place.name for place, holding in pairs if holding.held_by == side]


def terms(battle: Battle) -> str:
    campaign = known_war(battle).setting.campaign
    rows, lasts = campaign.map.rows, counted(campaign.days, "day")
    size = f"{len(rows[0])} by {len(rows)} hexes of {campaign.map.km} km"
    return f"At most {lasts}, on {size}. Battles are fought under {campaign.rules}."


def factions(battle: Battle) -> Iterator[RenderableType]:
    """For the GM."""
    war = known_war(battle)
    rows = (
        (
            _named(war, side),
            f"{people.account(war, side).standing:,}",
            f"{battle.rules.losses(war.state)[side]:,}",
            str(ending.worth(war, side)),
            listed(_held(war, side)),
            listed(war.setting.names[each] for each in war.factions[side].friends),
        )
        for side in war.sides
    )
    yield gauges.table(("Faction", "Troops", "Lost", "Worth", "Places", "Allies"), rows)


def places(battle: Battle, seat: Seat = Seat.GM) -> Iterator[RenderableType]:
    war = known_war(battle, seat)
    rows = [
        (
            place.name,
            war.country.region.name(at),
            _named(war, holding.held_by),
            str(place.worth),
            str(place.walls or ""),
            "yes" * place.port,
        )
        for at, place, holding in zip(
            war.setting.sites, war.setting.campaign.places, war.places, strict=True
        )
    ]
    if rows:
        yield from (gauges.table(("Place", "At", "Held by", "Worth", "Walls", "Port"), rows), "")


def armies(battle: Battle, seat: Seat = Seat.GM) -> Iterator[RenderableType]:
    """Those that the seat knows, and then its sightings of others."""
    war = known_war(battle, seat)
    side = None if battle.outcome else seat.side

    def row(army: Army) -> tuple[str | Text, ...]:
        due = f", due on day {war.day - 1 + marching.days_to_go(war, army)}" if army.route else ""
        return (
            sides.named(army.id, army.faction),
            army.name,
            war.setting.where(army.at),
            f"{army.troops:,}",
            str(int(army.food)),
            marching.weariness(army).value,
            (wording.orders(war.setting, army) + due) * (side in (None, army.faction)),
        )

    if war.armies:
        columns = ("Id", "Army", "At", "Troops", "Food", "State", "Orders")
        yield gauges.table(columns, map(row, war.armies.values()))
    for seen in () if side is None else war.factions[side].sightings:
        mark = Text(f"{sides.mark(seen.faction)} {seen.army} ", sides.colour(seen.faction))
        when = f", on day {seen.day}" + "; gone since" * seen.gone
        yield Text.assemble(mark, wording.sighted(war.setting, seen), (when, "dim"))


def characters(battle: Battle, seat: Seat = Seat.GM) -> Iterator[RenderableType]:
    war = known_war(battle, seat)
    rows = [
        (
            sides.named(each.name, each.faction),
            army.name if (army := war.armies.get(each.army)) else "no army",
            people.sheet(each).health.value,
        )
        for each in war.state.people
    ]
    if rows:
        yield from (gauges.table(("Character", "With", "Health"), rows), "")


def notable(lines: Iterable[Line]) -> list[Line]:
    return [each for each in lines if each.event.kind not in wording.ROUTINE]


def course(battle: Battle, in_full: bool) -> Iterator[RenderableType]:
    """What happened, for the GM, and how the factions stand."""
    lines = battle.log() if in_full else notable(battle.log())
    yield from story.story(lines, working=in_full, secrets=False)
    if not battle.outcome:
        yield from ("", Text(f"Undecided after {counted(battle.view().rounds, 'day')}.", "bold"))
    yield from ("", *factions(battle), "", *armies(battle), "", *characters(battle))


def as_data(battle: Battle) -> dict[str, object]:
    """For the GM."""
    war = known_war(battle)
    names, spot = war.setting.names, war.country.region.name

    def army(each: Army) -> dict[str, object]:
        return {"name": each.name, "at": spot(each.at), "troops": each.troops, "food": each.food}

    return {
        "name": war.setting.campaign.name,
        "rules": war.setting.campaign.rules,
        "outcome": battle.outcome,
        "days": battle.view().rounds,
        "battles": [
            {
                "day": each.day,
                "at": spot(each.at),
                "rules": each.rules or None,
                "winner": None if each.winner is None else names[each.winner],
                "siege": each.siege,
            }
            for each in war.state.fought
        ],
        "factions": [
            {
                "name": names[side],
                "places": _held(war, side),
                "account": asdict(people.account(war, side)),
                "armies": [army(each) for each in war.armies.values() if each.faction == side],
            }
            for side in war.sides
        ],
    }


def findings(report: "WarReport") -> Iterator[RenderableType]:
    for cell in filter(lambda each: each.wars, report.cells):
        if cell.vary:
            yield Text(", ".join(f"{key}={value}" for key, value in cell.vary.items()), "bold")
        rows = (
            (
                sides.named(each.name, side),
                f"{each.wins.share:.0%}",
                f"{each.wins.low:.0%} to {each.wins.high:.0%}",
                f"{each.worth:.1f}",
                f"{each.losses:,.0f}",
            )
            for side, each in enumerate(cell.factions)
        )
        yield gauges.table(("Faction", "Wins", "95% interval", "Worth held", "People lost"), rows)
        yield (
            f"{counted(cell.wars, 'war')}, {cell.draws.share:.0%} drawn. On average {cell.days} "
            f"days, {cell.battles} battles and {cell.sieges} sieges. Hunger caused "
            f"{cell.hunger:.0%} of the losses."
        )
        yield ""
    bots = listed(report.bots) if len({*report.bots}) > 1 else report.bots[0]
    yield Text(f"Played by {bots}, with --seed {report.seed}. Allies share a victory.", "dim")
