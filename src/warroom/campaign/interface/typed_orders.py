"""Commands as a line of text, such as "The Host: march Highmere, via C3, forced; Wardens: hold"."""

from collections.abc import Iterable

from warroom.campaign.book.commands import (
    Command,
    Commands,
    Give,
    HandOver,
    Merge,
    Split,
    Surrender,
    TakeCharacter,
)
from warroom.campaign.book.state import Army, Do, Order
from warroom.campaign.book.war import Setting, War
from warroom.engine.seats import Side
from warroom.text.parsing import look_up, plain, tidy, whole_number
from warroom.text.wording import quoted

EXAMPLE = "The Host: march Highmere, via C3, forced; Wardens: hold"
GOALS = (Do.MARCH, Do.BESIEGE, Do.SAIL, Do.MAGIC_ROAD)
_VERBS = (*(each.value for each in Do), "split", "merge", "food", "take", "surrender")


def read(war: War, side: Side, typed: str) -> Commands:
    """Raises ValueError, with the advice."""
    return tuple(_command(war, side, each) for each in typed.split(";") if each.strip())


def _army(armies: Iterable[Army], name: str) -> Army:
    armies = [*armies]
    by_id = next((each for each in armies if each.id == name.strip()), None)
    return by_id or look_up(name, {each.name: each for each in armies}, "one of the armies")


def _command(war: War, side: Side, typed: str) -> Command:
    name, colon, rest = typed.rpartition(":")
    if not colon:
        raise ValueError(f"{quoted(typed)} names no army. Write it like {EXAMPLE}")
    army = _army((each for each in war.armies.values() if each.faction == side), name)
    words = tidy(rest).split(" ")
    length = 2 if plain(" ".join(words[:2])) == plain(Do.MAGIC_ROAD) else 1
    verb = look_up(
        " ".join(words[:length]).rstrip(","), {each: each for each in _VERBS}, "an order"
    )
    first, *others = map(tidy, " ".join(words[length:]).split(","))
    match verb:
        case "split":
            return _split(army, [first, *others])
        case "merge":
            return Merge(army.id, _army(war.armies.values(), first).id)
        case "food":
            days = whole_number(others[0].removesuffix("days")) if others else int(army.food / 2)
            return HandOver(army.id, _army(war.armies.values(), first).id, days)
        case "take":
            names = {each.name: each.name for each in war.state.people}
            return TakeCharacter(army.id, look_up(first, names, "one of the faction's characters"))
        case "surrender":
            return Surrender(army.id)
    return Give(army.id, _order(war.setting, Do(verb), first, others))


def _order(setting: Setting, do: Do, first: str, others: list[str]) -> Order:
    goal = setting.campaign.hex(first.removeprefix("to ")) if do in GOALS else None
    via = tuple(setting.campaign.hex(each[4:]) for each in others if each[:4].lower() == "via ")
    known = {"forced": "forced", "foraging": "foraging"}
    flags = [look_up(e, known, "a way to march") for e in others if e[:4].lower() != "via "]
    return Order(do, goal, via, first * (do is Do.PURSUE), "forced" in flags, "foraging" in flags)


def _split(army: Army, clauses: list[str]) -> Split:
    regiments = {key: each for each in army.regiments for key in (each.name, each.id)}
    parts, name = [], ""
    for clause in clauses:
        if clause[:3].lower() == "as ":
            name = clause[3:]
            continue
        wanted, _, troops = clause.partition("=")
        regiment = look_up(wanted, regiments, f"a regiment of {army.name}")
        parts.append((regiment.id, whole_number(troops) if troops else regiment.troops))
    return Split(army.id, tuple(parts), name)


def written(setting: Setting, commands: Commands) -> str:
    """With ids and hexes, so that no name can be misread."""
    return "; ".join(f"{each.army}: {_written(setting, each)}" for each in commands)


def _written(setting: Setting, command: Command) -> str:
    spot = setting.campaign.map.name
    match command:
        case Give(_, order):
            first = f"{order.do} {spot(order.goal) if order.goal else order.quarry}".strip()
            flags = ["forced"] * order.forced + ["foraging"] * order.foraging
            return ", ".join([first, *(f"via {spot(each)}" for each in order.via), *flags])
        case Split(_, parts, _):
            return "split " + ", ".join(f"{key}={troops}" for key, troops in parts)
        case Merge(_, into):
            return f"merge {into}"
        case HandOver(_, to, days):
            return f"food {to}, {days}"
        case TakeCharacter(_, name):
            return f"take {name}"
    return "surrender"
