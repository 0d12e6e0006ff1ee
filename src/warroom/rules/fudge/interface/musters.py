"""The armies' figures with their working, and what looks amiss in a scenario."""

from collections.abc import Iterator
from itertools import starmap, zip_longest

from warroom.engine.accounts import Account
from warroom.engine.ladder import level_name
from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.fudge.book import accounts, setup
from warroom.rules.fudge.book.ability import net_modifier
from warroom.rules.fudge.book.contingents import largest_group
from warroom.rules.fudge.book.morale import on_the_ladder
from warroom.rules.fudge.book.state import State, Unit
from warroom.rules.fudge.interface.picture import morale_name
from warroom.rules.fudge.interface.wording import ability_working
from warroom.rules.fudge.scenario import model as spec
from warroom.rules.fudge.scenario.model import Options, Scenario
from warroom.text.parsing import plain
from warroom.text.wording import quoted, signed

USUAL_MODIFIER = 2


def figures(state: State, side: Side, scenario: Scenario) -> Muster:
    army, given, options = state.armies[side], scenario.sides[side], scenario.options
    bonus, models = net_modifier(state, side, scenario), _models(side, given, options)

    def stats(unit: Unit, troops: int | None) -> dict[str, int | float | None]:
        return {"ability": unit.skill + bonus, "morale": unit.morale, "troops": troops}

    def facts(unit: Unit, troops: int | None, whole: bool = False) -> Iterator[Fact]:
        if troops is not None:
            yield Fact("Troops", f"{troops:,}", Seen.ALL)
        if whole or options.separate:
            working = ability_working(state, side, scenario, unit)
            yield Fact("Fighting Ability", level_name(unit.skill + bonus), Seen.ALL, working)
            working = tuple(_morale_working(unit, models.get(unit.id), given, options))
            yield Fact("Morale", morale_name(unit.morale), Seen.ALL, working)
        else:
            yield Fact("Training", level_name(unit.training), Seen.ALL)
        if unit.scale and not whole:
            yield Fact("Scale", str(unit.scale), Seen.ALL)
        if unit.damage_scale != unit.scale and not whole:
            yield Fact("Damage Scale", str(unit.damage_scale), Seen.ALL)

    counts = [*starmap(accounts.unit_account, zip_longest(army.units, given.contingents))]
    fate, counted = accounts.army_fate(state, army), army.troops is not None
    units = tuple(
        Muster(
            unit.name,
            stats(unit, unit.troops),
            tuple(facts(unit, unit.troops)),
            characters=unit.characters,
            fate=unit.condition or fate,
            ids=(unit.id,),
            account=account if counted else None,
            came_from=unit.came_from,
        )
        for unit, account in zip(army.units, counts, strict=True)
    )
    return Muster(
        army.name,
        stats(army.lead, army.troops),
        (*facts(army.lead, army.troops, whole=True), *_on_offer(state, side, scenario)),
        units,
        characters=(army.leader_name,) if army.leader_name else (),
        fate=fate,
        account=Account.total(counts) if counted else None,
    )


def _models(index: Side, side: spec.Side, options: Options) -> dict[str, spec.Unit]:
    """By each unit's id, the stated unit whose Training gave its Morale."""
    units = setup.own_units(index, side, options)
    own = {unit.id: stated for unit, stated in zip(units, side.contingents, strict=True)}
    return own if options.separate else dict.fromkeys(own, own[largest_group(units).id])


def _morale_working(
    unit: Unit, model: spec.Unit | None, side: spec.Side, options: Options
) -> Iterator[str]:
    """Only while the scenario's figures still add up to its Morale."""
    if not model or unit.morale != on_the_ladder(setup.starting_morale(model, side, options)):
        return
    base, what = side.morale, "as stated"
    if base is None:
        merged = not options.separate and len(side.units) > 1
        base, what = setup.training(model, side), "Training" + " of the largest group" * merged
    yield f"{level_name(base)} {what}"
    if bonus := setup.starting_morale(model, side, options) - base:
        yield f"{signed(bonus)} for this battle"


def _counts_numbers(side: spec.Side) -> bool:
    return any("three_to_one" in plain(name) for name in side.modifiers)


def _on_offer(state: State, side: Side, scenario: Scenario) -> Iterator[Fact]:
    ours, theirs = state.armies[side].troops, state.armies[1 - side].troops
    counted = scenario.options.casualties or _counts_numbers(scenario.sides[side])
    if not state.outcome and ours and theirs and ours > 3 * theirs and not counted:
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
    units, merged = side.contingents, not options.separate
    models = [*_models(0, side, options).values()]
    for unit in models[:1] if merged else models:
        morale = setup.starting_morale(unit, side, options)
        if (held := on_the_ladder(morale)) != morale:
            name = side.name if merged else unit.name or side.name
            yield f"{name}: Morale of {level_name(morale)} is held at {level_name(held)}."
    if merged and any(unit.leads or unit.morale_bonus for unit in units):
        yield f"{side.name}: a unit's `leads` and `morale_bonus` need `contingents: separate`."
    if len(units) > 1 and not all(unit.troops for unit in units):
        yield f"{side.name}: a unit without `troops` counts as the smallest."
    scaled = side.scale or any(unit.scale or unit.damage_scale for unit in units)
    if scaled and not options.casualties:
        yield f"{side.name}: Scale changes casualties only, and those are off."
