"""What may be done between rounds: deeds, modifiers, edits, reinforcements and withdrawal."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, pick_side, picked_side
from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.forms import Field, Filled, Number, Text
from warroom.engine.models import TROOPS_LIMIT, UNITS_LIMIT
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.engine.words import counted, plain, signed
from warroom.rules.fudge import edits, muster
from warroom.rules.fudge.scenario import SAMPLE_MODIFIERS, Scenario
from warroom.rules.fudge.state import Army, Battle, Modifier, Siege, Unit
from warroom.rules.fudge.withdrawal import may_withdraw
from warroom.rules.ladder import FAIR, FARTHEST, level_name, pick_level, read_level

FARTHEST_ROUND = 100


def acts(battle: Battle, scenario: Scenario) -> Iterator[Act[Battle]]:
    yield _deed(battle, scenario)
    yield _modifier(battle, scenario)
    yield from edits.edits(battle, scenario)
    yield _reinforce(battle, scenario)
    yield from filter(None, (retreat(battle, army) for army in battle.armies))


def retreat(battle: Battle, army: Army) -> Act[Battle] | None:
    if battle.siege and not battle.siege.fight:
        return _give_up(army, battle.siege)
    return _withdraw(battle, army) if may_withdraw(army) and not army.withdrawing else None


def _with_modifier(battle: Battle, army: Army, modifier: Modifier) -> Battle:
    return battle.having(replace(army, modifiers=(*army.modifiers, modifier)))


def _deed(battle: Battle, scenario: Scenario) -> Act[Battle]:
    """A heroic deed is a named modifier for one chosen round."""
    coming = battle.rounds + 1
    units = [unit for army in battle.armies for unit in army.units]
    characters = tuple(name for unit in units for name in unit.characters)
    form = (
        pick_side("For", scenario.side_names),
        Text("who", "Who did it", "", characters),
        Text("what", "What they did", "a heroic deed"),
        Number("bonus", "Bonus", -FARTHEST, FARTHEST, +1),
        Number("round", "In round", coming, coming + FARTHEST_ROUND, coming),
    )

    def credit(filled: Filled, table: Table) -> Battle:
        army, bonus = battle.armies[picked_side(filled)], filled.number("bonus")
        typed, due = filled.word("who"), filled.number("round")
        who = next((name for name in characters if plain(name) == plain(typed)), typed)
        what = filled.word("what") or "a heroic deed"
        deed = f"{who}: {what}" if who else what
        text = f"{deed[:1].upper()}{deed[1:]} ({signed(bonus)} to {army.name} in round {due})."
        credited = (who,) if who else ()
        numbers: dict[str, float] = {"bonus": bonus, "round": due}
        table.tell(lambda: Event("deed", text, Seen.ALL, army.side, (), numbers, (), credited))
        return _with_modifier(battle, army, Modifier(deed, bonus, lasts=1, waits=due - coming))

    return Act("deed", ActKind.DEED, "Credit a deed", form, credit, Seen.ALL)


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

    return Act("modifier", ActKind.MODIFIER, "Add a modifier", form, add, Seen.ALL)


def _reinforce(battle: Battle, scenario: Scenario) -> Act[Battle]:
    needed = scenario.options.casualties
    troops = Number("troops", "Troops", 0, TROOPS_LIMIT, 0, help="0 leaves them uncounted.")
    form: tuple[Field, ...] = (
        pick_side("For", scenario.side_names),
        Text("name", "Name", "Reinforcements"),
        Number("troops", "Troops", 1, TROOPS_LIMIT) if needed else troops,
        pick_level("training", "Training", FAIR),
        *([Number("scale", "Scale", -100, 100, 0)] if needed else []),
    )

    def bring(filled: Filled, table: Table) -> Battle:
        if sum(len(army.units) for army in battle.armies) >= UNITS_LIMIT:
            raise Illegal(f"The limit is {UNITS_LIMIT:,} units. Add troops to one instead.")
        army, count = battle.armies[picked_side(filled)], filled.number("troops") or None
        level, scale = read_level(filled.word("training")), filled.number("scale") if needed else 0
        unit_id = muster.unit_id(army.side, len(army.units) + 1)
        name = filled.word("name") or "Reinforcements"
        unit = Unit(unit_id, name, level, level, level, level, count, count, scale, scale)
        size = f"{count:,} troops, " if count else ""
        text = f"{name} ({size}{level_name(level)} Training) joined {army.name}."
        table.tell(lambda: Event("reinforcements", text, Seen.ALL, army.side, units=(unit_id,)))
        return battle.having(muster.reinforced(army, unit, scenario.options))

    return Act("reinforce", ActKind.REINFORCE, "Bring reinforcements", form, bring, Seen.ALL)


def _withdraw(battle: Battle, army: Army) -> Act[Battle]:
    def declare(filled: Filled, table: Table) -> Battle:
        table.tell(
            lambda: Event("retreat", f"{army.name} sounded the retreat.", Seen.ALL, army.side)
        )
        return battle.having(replace(army, withdrawing=True))

    key, title = f"withdraw-side{army.side + 1}", f"Withdraw {army.name}"
    return Act(key, ActKind.ORDER, title, (), declare, Seen.ALL, army.side)


def _give_up(army: Army, siege: Siege) -> Act[Battle]:
    """While nobody is fighting, the garrison may surrender and the besieger march away."""
    inside = army.side == siege.garrison
    outcome = Outcome(1 - army.side, Reason.SURRENDERED if inside else Reason.WITHDREW)
    key = f"{'surrender' if inside else 'withdraw'}-side{army.side + 1}"
    title = f"Surrender {army.name}" if inside else f"Withdraw {army.name}, raising the siege"
    return Act(key, ActKind.ORDER, title, (), lambda filled, table: outcome, Seen.ALL, army.side)
