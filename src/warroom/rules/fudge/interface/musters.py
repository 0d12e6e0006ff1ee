"""The armies' figures with their working, and what looks amiss in a scenario."""

from collections.abc import Iterator

from warroom.engine.accounts import Account
from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.fudge.book import accounts, setup
from warroom.rules.fudge.book.ability import edge
from warroom.rules.fudge.book.state import Battle, Unit
from warroom.rules.fudge.interface.picture import morale_name
from warroom.rules.fudge.interface.wording import ability_working
from warroom.rules.fudge.scenario import model as spec
from warroom.rules.fudge.scenario.model import Contingents, Options, Scenario
from warroom.rules.ladder import level_name
from warroom.text.parsing import plain
from warroom.text.wording import quoted, signed

USUAL_MODIFIER = 2


def figures(battle: Battle, side: Side, scenario: Scenario) -> Muster:
    army, given, options = battle.armies[side], scenario.sides[side], scenario.options
    bonus, separate = edge(battle, side, scenario), options.contingents is Contingents.SEPARATE
    mustered = dict(zip((unit.id for unit in army.units), setup.contingents(given), strict=False))

    def stats(unit: Unit, troops: int | None) -> dict[str, int | float | None]:
        return {"ability": unit.skill + bonus, "morale": unit.morale, "troops": troops}

    def morale_working(unit: Unit) -> tuple[str, ...]:
        """Only while the scenario's figures still add up to its Morale."""
        if unit.id not in mustered:
            return ()
        model = setup.model_unit(mustered[unit.id], given, options)
        fresh = unit.morale == setup.on_the_ladder(setup.starting_morale(model, given, options))
        return tuple(_morale_working(model, given, options)) if fresh else ()

    def facts(unit: Unit, troops: int | None, derived: bool) -> Iterator[Fact]:
        if troops is not None:
            yield Fact("Troops", f"{troops:,}", Seen.ALL)
        if derived:
            working = ability_working(battle, side, scenario, unit)
            yield Fact("Fighting Ability", level_name(unit.skill + bonus), Seen.ALL, working)
            working = morale_working(unit)
            yield Fact("Morale", morale_name(unit.morale), Seen.ALL, working)
        else:
            yield Fact("Training", level_name(unit.training), Seen.ALL)

    fate, counts = accounts.army_fate(battle, army), accounts.unit_accounts(army, given)
    counted = army.troops is not None
    units = tuple(
        Muster(
            unit.name,
            stats(unit, unit.troops),
            (*facts(unit, unit.troops, separate), *_scales(unit)),
            characters=unit.characters,
            fate=accounts.unit_fate(unit, fate),
            ids=(unit.id,),
            account=account if counted else None,
        )
        for unit, account in zip(army.units, counts, strict=True)
    )
    return Muster(
        army.name,
        stats(army.lead, army.troops),
        (*facts(army.lead, army.troops, True), *_on_offer(battle, side, scenario)),
        units,
        characters=army.leader_names,
        fate=fate,
        account=Account.total(counts) if counted else None,
    )


def _scales(unit: Unit) -> Iterator[Fact]:
    if unit.scale:
        yield Fact("Scale", str(unit.scale), Seen.ALL)
    if unit.damage_scale != unit.scale:
        yield Fact("Damage Scale", str(unit.damage_scale), Seen.ALL)


def _morale_working(model: spec.Unit, side: spec.Side, options: Options) -> Iterator[str]:
    if side.morale is not None:
        yield f"{level_name(side.morale)} as stated"
    else:
        largest = options.contingents is Contingents.MERGED and len(side.units) > 1
        whose = " of the largest group" if largest else ""
        yield f"{level_name(setup.training(model, side))} Training{whose}"
    if bonus := setup.morale_bonus(model, side, options):
        yield f"{signed(bonus)} for this battle"


def _counts_numbers(side: spec.Side) -> bool:
    return any("three_to_one" in plain(name) for name in side.modifiers)


def _on_offer(battle: Battle, side: Side, scenario: Scenario) -> Iterator[Fact]:
    ours, theirs = battle.armies[side].troops, battle.armies[1 - side].troops
    counted = scenario.options.casualties or _counts_numbers(scenario.sides[side])
    if not battle.outcome and ours and theirs and ours > 3 * theirs and not counted:
        yield Fact("You might add", "more than three to one: +1", Seen.ALL)


def warnings(scenario: Scenario) -> Iterator[str]:
    options, plan = scenario.options, scenario.siege
    in_siege = [plan.assault_modifiers, plan.sortie_modifiers] if plan else []
    for modifiers in [*(side.modifiers for side in scenario.sides), *in_siege]:
        for name, levels in modifiers.items():
            if abs(levels) > USUAL_MODIFIER:
                yield f"{quoted(name)} is {signed(levels)}; the rules advise two levels at most."
    first, second = ({plain(name): name for name in scenario.sides[s].modifiers} for s in SIDES)
    for name in (first[key] for key in first if key in second):
        yield f"Both sides have {quoted(name)}; a modifier is meant to count on one side only."
    for side in scenario.sides:
        if options.casualties and _counts_numbers(side):
            yield f"{side.name}: with casualties on, numbers count already; drop three to one."
        yield from _unit_warnings(side, options)


def _unit_warnings(side: spec.Side, options: Options) -> Iterator[str]:
    units, merged = setup.contingents(side), options.contingents is Contingents.MERGED
    for unit in [setup.model_unit(units[0], side, options)] if merged else units:
        morale = setup.starting_morale(unit, side, options)
        if (held := setup.on_the_ladder(morale)) != morale:
            name = side.name if merged else unit.name or side.name
            yield f"{name}: Morale of {level_name(morale)} is held at {level_name(held)}."
    if merged and any(unit.leads or unit.morale_bonus for unit in units):
        yield f"{side.name}: a unit's `leads` and `morale_bonus` need `contingents: separate`."
    if len(units) > 1 and not all(unit.troops for unit in units):
        yield f"{side.name}: a unit without `troops` counts as the smallest."
    scaled = side.scale or any(unit.scale or unit.damage_scale for unit in units)
    if scaled and not options.casualties:
        yield f"{side.name}: Scale changes casualties only, and those are off."
