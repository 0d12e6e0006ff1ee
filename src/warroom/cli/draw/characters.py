"""Player characters: their sheets, and the chances of an exploit."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from warroom.armies.characters.chances import RiskChances
from warroom.armies.characters.exploits import AIMS
from warroom.armies.characters.model import Health
from warroom.armies.characters.party import Member, carried_on, members
from warroom.cli.draw import gauges, sides
from warroom.play.position import Position
from warroom.text.wording import counted, percent

if TYPE_CHECKING:
    from warroom.analysis.exploits import ExploitOdds


def sheets(position: Position, *, bare_too: bool = False) -> Iterator[RenderableType]:
    """Those whom the position's seat can see. Nothing if all are bare names, unless `bare_too`."""
    party = members(position.rules, position.scene)
    party = [each for each in party if each.post.seen_by.admits(position.seat)]
    if not any(bare_too or not carried_on(each).is_bare for each in party):
        return
    yield gauges.table(("Character", "With", "Health", "Skills", "Toughness"), map(_row, party))
    for each in map(carried_on, party):
        if each.deeds or each.fate:
            deeds = f"Deeds: {'; '.join(each.deeds)}" * bool(each.deeds)
            told = (part.rstrip(".") for part in (each.fate, deeds) if part)
            yield Text.assemble((f"{each.name}. ", "bold"), ". ".join(told) + ".")
    yield ""


def _row(member: Member) -> list[str | Text]:
    sheet, health = member.sheet, member.standing.health
    style = "" if health is Health.UNHURT else "yellow" if health.fights else "red"
    return [
        sides.named(member.name, member.post.side),
        member.post.unit,
        Text(health.value, style),
        ", ".join(f"{name} {rating}" for name, rating in sheet.skills.items()),
        sheet.toughness if sheet.skills else "",
    ]


def as_data(position: Position) -> list[dict[str, object]]:
    """Each one's sheet as it would go on to the next battle, and where they are."""
    names = position.rules.scenario.side_names
    return [
        {"id": each.id, "side": names[each.post.side], "unit": each.post.unit}
        | dict(carried_on(each))
        for each in members(position.rules, position.scene)
    ]


def chances(risks: Sequence[RiskChances]) -> RenderableType:
    """A column for each risk."""
    rows = [
        ["Must reach", *(each.needs for each in risks)],
        ["Success wins", *(counted(each.steps, "step") for each in risks)],
        *(
            [f"Success with {skill}", *(percent(each.success[skill]) for each in risks)]
            for skill in risks[0].success
        ),
        ["Harm", *(percent(each.harm) for each in risks)],
        ["Two wounds at once", *(percent(each.bad_harm) for each in risks)],
    ]
    return gauges.table(("", *(each.risk.capitalize() for each in risks)), rows)


def odds(found: "ExploitOdds", side: str) -> Iterator[RenderableType]:
    margin = f" Each figure is within {percent(found.error)}." * bool(found.error)
    yield f"The chance of victory for {side} is {percent(found.now)}.{margin} After a success:"
    risks = next(iter(found.after_success.values()))
    rows = (
        [AIMS[aim].capitalize(), *map(percent, by_risk.values())]
        for aim, by_risk in found.after_success.items()
    )
    yield gauges.table(("", *map(str.capitalize, risks)), rows)
