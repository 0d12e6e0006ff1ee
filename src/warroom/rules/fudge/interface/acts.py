"""What may be done between rounds: deeds, modifiers, edits, reinforcements and withdrawal."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import (
    Act,
    ActKind,
    Deed,
    check_room,
    pick_side,
    picked_side,
    side_order,
    usual,
)
from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome
from warroom.engine.forms import Field, Filled, Number, Text
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.mechanics.names import unused_name
from warroom.rules.fudge.book import setup
from warroom.rules.fudge.book.state import Army, Battle, Modifier, Unit
from warroom.rules.fudge.book.withdrawal import may_withdraw
from warroom.rules.fudge.interface import edits
from warroom.rules.fudge.scenario.model import GREATEST_SCALE, SAMPLE_MODIFIERS, Scenario
from warroom.rules.ladder import FAIR, FARTHEST, level_name, pick_level, read_level
from warroom.rules.sieges import give_up
from warroom.text.parsing import plain
from warroom.text.wording import counted, signed

FARTHEST_ROUND = 100


def acts(battle: Battle, scenario: Scenario) -> Iterator[Act[Battle]]:
    yield _deed(battle, scenario)
    yield _modifier(battle, scenario)
    yield from edits.edits(battle, scenario)
    yield _reinforce(battle, scenario)
    yield from filter(None, (retreat(battle, army) for army in battle.armies))


def retreat(battle: Battle, army: Army) -> Act[Battle] | None:
    if battle.siege and not battle.fighting:
        return _kept_in(battle, give_up(army.side, army.name, battle.siege.garrison))
    return _withdraw(battle, army) if may_withdraw(army) and not army.withdrawing else None


def _kept_in(battle: Battle, concession: Act[Battle]) -> Act[Battle]:
    """The state keeps the outcome, from which each unit's fate follows."""

    def apply(filled: Filled, table: Table) -> Battle:
        outcome = concession.apply(filled, table)
        assert isinstance(outcome, Outcome)
        return replace(battle, outcome=outcome)

    return dataclasses.replace(concession, apply=apply)


def _with_modifier(battle: Battle, army: Army, modifier: Modifier) -> Battle:
    return battle.having(replace(army, modifiers=(*army.modifiers, modifier)))


def _deed(battle: Battle, scenario: Scenario) -> Act[Battle]:
    """A heroic deed is a named modifier for one chosen round."""
    coming = battle.rounds + 1
    units = [unit for army in battle.armies for unit in army.units]
    characters = tuple(name for unit in units for name in unit.characters)
    form = (
        pick_side("For", scenario.side_names),
        *Deed.fields(characters),
        Number("bonus", "Bonus", -FARTHEST, FARTHEST, +1),
        Number("round", "In round", coming, coming + FARTHEST_ROUND, coming),
    )

    def credit(filled: Filled, table: Table) -> Battle:
        army, bonus = battle.armies[picked_side(filled)], filled.number("bonus")
        deed, due = Deed.read(filled, characters), filled.number("round")
        name, credited = deed.name(), deed.credited
        text = f"{name[:1].upper()}{name[1:]} ({signed(bonus)} to {army.name} in round {due})."
        numbers: dict[str, float] = {"bonus": bonus, "round": due}
        table.tell(lambda: Event("deed", text, Seen.ALL, army.side, (), numbers, (), credited))
        return _with_modifier(battle, army, Modifier(name, bonus, lasts=1, waits=due - coming))

    return usual(ActKind.DEED, form, credit)


def _modifier(battle: Battle, scenario: Scenario) -> Act[Battle]:
    samples = {plain(name): levels for name, levels in SAMPLE_MODIFIERS.items()}
    form = (
        pick_side("For", scenario.side_names),
        Text("name", "Name", None, tuple(SAMPLE_MODIFIERS)),
        Number("levels", "Levels", -FARTHEST, FARTHEST, 0, help="0 takes a sample's own value."),
        Number("rounds", "Rounds", 0, FARTHEST_ROUND, 0, help="0 is the rest of the battle."),
    )

    def add(filled: Filled, table: Table) -> Battle:
        army, name = battle.armies[picked_side(filled)], filled.word("name")
        levels = filled.number("levels") or samples.get(plain(name))
        if not levels:
            raise Illegal(
                "That is not a sample modifier, so give its levels, such as +1.", "levels"
            )
        lasts = filled.number("rounds") or None
        span = f"for {counted(lasts, 'round')}" if lasts else "from now on"
        text = f"The GM gives {army.name} {signed(levels)} {span}: {name}."
        table.tell(lambda: Event("modifier", text, Seen.ALL, army.side))
        return _with_modifier(battle, army, Modifier(name, levels, lasts))

    return usual(ActKind.MODIFIER, form, add)


def _reinforce(battle: Battle, scenario: Scenario) -> Act[Battle]:
    needed = scenario.options.casualties
    troops = Number("troops", "Troops", 0, TROOPS_LIMIT, 0, help="0 leaves them uncounted.")
    form: tuple[Field, ...] = (
        pick_side("For", scenario.side_names),
        Text("name", "Name", "Reinforcements"),
        Number("troops", "Troops", 1, TROOPS_LIMIT) if needed else troops,
        pick_level("training", "Training", FAIR),
        *([Number("scale", "Scale", -GREATEST_SCALE, GREATEST_SCALE, 0)] if needed else []),
    )

    def bring(filled: Filled, table: Table) -> Battle:
        check_room(sum(len(army.units) for army in battle.armies), "troops")
        army, count = battle.armies[picked_side(filled)], filled.number("troops") or None
        level, scale = read_level(filled.word("training")), filled.number("scale") if needed else 0
        unit_id = setup.unit_id(army.side, len(army.units) + 1)
        name = unused_name(filled.word("name") or "Reinforcements", (u.name for u in army.units))
        unit = Unit(
            unit_id,
            name,
            training=level,
            skill=level,
            morale=level,
            full_morale=level,
            troops=count,
            full_troops=count,
            scale=scale,
            damage_scale=scale,
        )
        size = f"{count:,} troops, " if count else ""
        text = f"{name} ({size}{level_name(level)} Training) joined {army.name}."
        table.tell(lambda: Event("reinforcements", text, Seen.ALL, army.side, units=(unit_id,)))
        return battle.having(setup.reinforced(army, unit, scenario.options))

    return usual(ActKind.REINFORCE, form, bring)


def _withdraw(battle: Battle, army: Army) -> Act[Battle]:
    def declare(filled: Filled, table: Table) -> Battle:
        table.tell(
            lambda: Event("retreat", f"{army.name} sounded the retreat.", Seen.ALL, army.side)
        )
        return battle.having(replace(army, withdrawing=True))

    return side_order("withdraw", army.side, f"Withdraw {army.name}", declare)
