"""The sides' figures, with how each was reached."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict
from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from warroom.cli.draw import gauges, sides
from warroom.engine.accounts import Account
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Side
from warroom.files import losses
from warroom.play.battle import Battle
from warroom.text.wording import listed


def musters(both: Sequence[Muster]) -> Iterator[RenderableType]:
    for side, muster in enumerate(both):
        yield from ("", sides.named(muster.name, side))
        yield from _figures(muster, 2)


def accounts(battle: Battle, whose: Iterable[Side] = SIDES) -> Iterator[str]:
    """A line for each side whose people are counted."""
    armies, name = battle.muster(), losses.measure(battle.rules)
    for army in (armies[side] for side in whose):
        if army.account:
            casualties = losses.casualties(army.account, name) or "no losses"
            yield f"{army.name}: {casualties}. {losses.began_and_left(army.account, name)}"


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
        "account": muster.account and _account_data(muster.account),
        "units": [as_data(unit) for unit in muster.units],
    }


def _account_data(account: Account) -> dict[str, float]:
    """Whole numbers are integers, so that none is printed as 12.0."""
    return {key: count if count % 1 else int(count) for key, count in asdict(account).items()}
