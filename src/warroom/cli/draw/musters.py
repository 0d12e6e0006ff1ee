"""The sides' figures, with how each was reached."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict
from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from warroom.armies.battles import Fielding, Piece
from warroom.armies.hooks import FieldsArmies
from warroom.armies.model import Regiment
from warroom.cli.draw import gauges, sides
from warroom.engine.ruleset import AnyRules, Muster
from warroom.engine.seats import SIDES, Side
from warroom.files import fates, losses
from warroom.play.battle import Battle
from warroom.play.position import Position
from warroom.text.wording import counted, listed


def musters(both: Sequence[Muster]) -> Iterator[RenderableType]:
    for side, muster in enumerate(both):
        yield from ("", sides.named(muster.name, side))
        yield from _figures(muster, 2)


def accounts(battle: Battle, whose: Iterable[Side] = SIDES) -> Iterator[str]:
    """A line for each side whose people are counted, and one for each of its regiments."""
    people = fates.in_people(battle.position())
    armies, name = (
        people or battle.muster(),
        losses.PEOPLE if people else losses.measure(battle.rules),
    )
    for army in (armies[side] for side in whose):
        if army.account:
            casualties = losses.casualties(army.account, name) or "no losses"
            yield f"{army.name}: {casualties}. {losses.began_and_left(army.account, name)}"
        for each in army.units if people and len(army.units) > 1 else ():
            assert each.account
            casualties = losses.casualties(each.account) or "no losses"
            yield f"  {each.name}: {losses.left(each.account)} left; {casualties}."


def fielded(rules: AnyRules, fielding: Fielding) -> Iterator[RenderableType]:
    """The scale, what each regiment became, and what the rules could not express."""
    assert isinstance(rules, FieldsArmies)
    yield Text("How the armies were fielded", "bold")
    yield f"Scale: {counted(fielding.scale, 'soldier')} to each {rules.scale_name}."
    measure = losses.measure_of_pieces(rules)
    for side, own in enumerate(fielding.sides):
        rows = (_fielded_row(each, own.pieces, measure) for each in own.army.regiments)
        yield from ("", sides.named(rules.scenario.side_names[side], side))
        yield gauges.table(("Regiment", "Troops", "Stated as", "Fielded as"), rows)
    if fielding.notes:
        yield from ("", Text("What these rules change or leave out", "bold"))
        yield gauges.labelled((Text("  -"), note) for note in fielding.notes)


def _fielded_row(regiment: Regiment, pieces: Sequence[Piece], measure: str) -> list[str]:
    sizes = [each.size for each in pieces if each.regiment == regiment.id]
    worth = f", each worth {losses.figure(regiment.worth_of_one)}" * (regiment.worth_of_one != 1)
    units = f" in {len(sizes)} units" * (len(sizes) > 1)
    stated = f"{regiment.quality} {regiment.kind}{worth}"
    return [
        regiment.name,
        f"{regiment.troops:,}",
        stated,
        losses.amount(sum(sizes), measure) + units,
    ]


def _figures(muster: Muster, indent: int) -> Iterator[RenderableType]:
    if muster.facts:
        yield Padding(gauges.gauges(muster.facts, working=True), (0, 0, 0, indent))
    for unit in muster.units:
        name = Text(unit.name, "bold")
        if unit.characters:
            name.append(f", with {listed(unit.characters)}", "not bold")
        alone = len(muster.units) == 1 and unit.name == muster.name
        if alone and not unit.characters:
            continue
        yield Padding(name, (1, 0, 0, indent))
        if not alone:
            yield from _figures(unit, indent + 2)


def sides_as_data(position: Position) -> list[dict[str, object]]:
    """In a battle of armies a side also has its regiments, and its own account is in people."""
    told = [*map(as_data, fates.musters(position))]
    for side, army in zip(told, fates.in_people(position) or (), strict=False):
        regiments = [{"name": each.name, "account": _account_data(each)} for each in army.units]
        side |= {"account": _account_data(army), "regiments": regiments}
    return told


def as_data(muster: Muster) -> dict[str, object]:
    return {
        "name": muster.name,
        "stats": muster.stats,
        "facts": [
            {"label": fact.label, "text": fact.text, "working": fact.working}
            for fact in muster.facts
        ],
        "characters": muster.characters,
        "fate": muster.fate,
        "account": _account_data(muster),
        "units": [as_data(unit) for unit in muster.units],
    }


def _account_data(muster: Muster) -> dict[str, float] | None:
    """Whole numbers are integers, so that none is printed as 12.0."""
    if not muster.account:
        return None
    return {key: each if each % 1 else int(each) for key, each in asdict(muster.account).items()}
