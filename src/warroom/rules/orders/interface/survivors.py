"""What is left of an army, as a scenario would state it for the next battle, or as regiments."""

from collections.abc import Sequence
from itertools import chain, repeat
from math import sqrt

from msgspec.structs import replace

from warroom.armies.characters.model import Character, sheets_of
from warroom.armies.hooks import Guessed
from warroom.armies.model import MOST_WORTH, Armour, General, Kind, Quality, Regiment
from warroom.engine.board import CENTIMETRE, INCH
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.picture import Symbol
from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.rules.orders.book.state import State, Unit
from warroom.rules.orders.scenario import fielding
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.scenario.stock import NO_SAVE
from warroom.rules.orders.scenario.units import CHARACTERS_LIMIT, Save
from warroom.text.wording import counted

GUESSED_SCALE = 100
"""The soldiers to a stand in a battle that was not fielded from armies."""
_KEPT = ("type", "stand_width", "stand_depth", "tags")
_KINDS = {
    Symbol.SPEARS: Kind.PIKES,
    Symbol.SHOOTERS: Kind.ARCHERS,
    Symbol.HORSE: Kind.HORSE,
    Symbol.ARTILLERY: Kind.ENGINES,
    Symbol.MONSTER: Kind.MONSTERS,
}


def roster(state: State, side: Side, scenario: Scenario) -> Roster:
    """Each as the scenario stated it, with its figures as they are now, edits included."""
    stated = [u.model_dump(mode="json", exclude_unset=True) for u in scenario.sides[side].units]
    own = [replace(u, stands=u.stands + u.fled) for u in state.units if u.side == side]
    leaders = {each.name for each in scenario.sides[side].characters if each.sheet}
    own = [replace(u, characters=tuple(n for n in u.characters if n not in leaders)) for u in own]
    return [
        {"name": unit.name}
        | {key: entry[key] for key in _KEPT if entry.get(key)}
        | _figures_now(unit)
        for unit, entry in zip(own, chain(stated, repeat({})), strict=False)
        if unit.stands
    ]


def _figures_now(unit: Unit) -> dict[str, object]:
    base = unit.base
    return {
        "stands": unit.stands,
        "intelligence": base.intelligence,
        "move": _exactly(base.move),
        "attacks": base.attacks,
        "hits": base.hits,
        "save": Save.of(base.save).value,
        "range": _exactly(base.range),
        "shots": base.shots,
        "stupid": base.stupid,
        "cost": unit.worth,
        **({"characters": [*unit.characters]} if unit.characters else {}),
    }


def _exactly(length: int) -> str:
    """A length that reads the same under either measure."""
    return f"{length / CENTIMETRE:g}cm" if length % INCH else f'{length // INCH}"'


def _living(state: State, side: Side, scenario: Scenario) -> Roster:
    """The characters that are left, with the GM's edits, each with the unit that it is with now."""
    own = (each for each in state.characters if each.side == side)
    return [
        stated.model_dump(mode="json", exclude_defaults=True, exclude={"at", "joins"})
        | {"intelligence": each.intelligence, "attacks": each.attacks}
        | ({} if each.joined is None else {"joins": state.units[each.joined].name})
        for stated, each in zip(scenario.sides[side].characters, own, strict=True)
        if each.alive or each.spared
    ]


def aftermath(state: State, side: Side, scenario: Scenario) -> dict[str, object]:
    """The living characters give the orders; if none saw the battle out, a hero steps forward."""
    hero = [] if state.leaders(side) else [{"type": "hero"}]
    return {"characters": [*_living(state, side, scenario), *hero][-CHARACTERS_LIMIT:]}


def guess_army(state: State, side: Side, scenario: Scenario) -> Guessed:
    scale = scenario.fielding.scale if scenario.fielding else GUESSED_SCALE
    sheets = [each for _, each in scenario.stated_characters()]
    regiments = [_regiment(unit, scale, sheets) for unit in state.units if unit.side == side]
    notes = [
        f"A stand is taken to be {counted(scale, 'soldier')}.",
        "Intelligence became quality, a save became armour, and a unit's symbol its kind.",
    ]
    if any(each.worth for each in regiments):
        notes.append("A stand of monsters is one creature, whose attacks and hits give its worth.")
    if any(unit.base.stupid for unit in state.army(side)):
        notes.append("Stupidity is left out.")
    if not (leaders := state.leaders(side)):
        return Guessed(regiments, General(), None, [*notes, "Nobody is left to lead it."])
    if len(leaders) > 1:
        notes.append("Of its characters, only the general goes on.")
    chief = max(leaders, key=lambda each: (each.general, each.intelligence))
    skill = min(Quality, key=lambda each: abs(fielding.GENERALS[each] - chief.intelligence))
    return Guessed(regiments, General(name=chief.name, skill=skill), None, notes)


def _regiment(unit: Unit, scale: int, sheets: Sequence[Character]) -> Regiment:
    base, kind = unit.base, _KINDS.get(unit.symbol, Kind.FOOT)
    monsters, heavy = kind is Kind.MONSTERS, base.save <= fielding.SAVES[Armour.HEAVY].face
    worth = scale * sqrt(max(base.attacks, 1) * base.hits) / fielding.HITS
    return Regiment(
        name=unit.name,
        troops=min(unit.full * (1 if monsters else scale), TROOPS_LIMIT),
        kind=Kind.HORSE_ARCHERS if kind is Kind.HORSE and base.range else kind,
        quality=Quality.at(base.intelligence - fielding.INTELLIGENCE),
        armour=Armour.HEAVY if heavy else Armour.NONE if base.save == NO_SAVE else Armour.LIGHT,
        worth=min(round(worth, 1), MOST_WORTH) if monsters else None,
        characters=sheets_of(unit.characters, sheets),
    )
