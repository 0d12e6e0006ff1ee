"""Turns a battle of armies into an ordinary scenario of one rule set."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from warroom.armies import house_rules
from warroom.armies.battles import ArmyBattle, FieldedSide, Fielding
from warroom.armies.characters.hooks import HasCharacters
from warroom.armies.characters.model import CharacterOptions
from warroom.armies.hooks import Fielded, FieldsArmies
from warroom.armies.late_regiments import fielded_apart
from warroom.armies.model import WithOwnKeys
from warroom.engine.errors import BadInput, Path, Problem
from warroom.engine.house_rules.declaration import Declaration
from warroom.engine.house_rules.listing import words_for_units
from warroom.engine.models import validate
from warroom.engine.parts.tactics import Tactics
from warroom.engine.ruleset import AnyRules
from warroom.engine.scenario import Scenario
from warroom.events.model import events_of
from warroom.text.parsing import plain, suggest
from warroom.text.wording import listed, quoted


def has_armies(data: Mapping[Any, Any]) -> bool:
    """Whether a scenario's plain data gives any side an `army`."""
    sides = next((each for key, each in data.items() if plain(key) == "sides"), None)
    stated = (
        (side for side in sides if isinstance(side, Mapping)) if isinstance(sides, list) else ()
    )
    return any(plain(key) == "army" for side in stated for key in side)


def read_battle(data: Mapping[Any, Any], installed: Collection[str]) -> ArmyBattle:
    """Keys that a battle of armies lacks, such as `options`, are those of its own `rules`."""
    known = {*ArmyBattle.model_fields, *installed}
    rules = next(plain(each) for key, each in data.items() if plain(key) == "rules")
    stated = {plain(key): each for key, each in data.items() if plain(key) in known}
    if others := {key: each for key, each in data.items() if plain(key) not in known}:
        own = stated.get(rules)
        stated[rules] = {**own, **others} if isinstance(own, Mapping) else others
    battle = validate(ArmyBattle, stated)
    problems = [
        Problem(f"{quoted(key)} is not a key or a rule set. {suggest(key, known)}", (*path, key))
        for path, holder in _holders(battle)
        for key in holder.under
        for known in [[*type(holder).model_fields, *installed]]
        if key not in installed
    ]
    if problems:
        raise BadInput(problems)
    return battle


def _holders(battle: ArmyBattle) -> Iterator[tuple[Path, WithOwnKeys]]:
    yield (), battle
    for side, army in enumerate(battle.armies):
        yield (path := ("sides", side, "army")), army
        yield from (((*path, "regiments", at), each) for at, each in enumerate(army.regiments))


def field(battle: ArmyBattle, name: str, rules: type[AnyRules]) -> Scenario:
    """Under the rule set of that name. A problem's path leads to the regiment at fault."""
    keys, fielded = fielded_keys(battle, name, rules)
    stated = {
        "rules": name,
        "name": battle.name,
        "notes": battle.notes,
        "backdrop": battle.backdrop,
        "events": battle.events or None,
    }
    try:
        return validate(rules.scenario_model, stated | keys)
    except BadInput as error:
        problems = (_traced(each, battle, name, fielded) for each in error.problems)
        raise BadInput(dict.fromkeys(problems)) from None


def fielded_keys(
    battle: ArmyBattle, name: str, rules: type[AnyRules]
) -> tuple[dict[str, Any], Fielded]:
    if not issubclass(rules, FieldsArmies):
        message = f"{rules.title} cannot field armies. Choose other rules, or give its own units."
        raise BadInput([Problem(message, ("rules",))])
    fielded = fielded_apart(battle, rules.field)
    shared = _character_options(battle) if issubclass(rules, HasCharacters) else {}
    keys = _overlaid(fielded.keys, {"options": shared} if shared else {})
    declared = rules.scenario_model.declared or Declaration()
    unfit = house_rules.left_out(declared, battle.house_rules)
    if playable := [each for each in battle.house_rules if each not in unfit]:
        keys["house_rules"] = playable
    named = words_for_units(battle, declared)
    keys = _overlaid(keys, battle.under.get(name, {}))
    keys["sides"] = [*keys["sides"]]
    for side, (given, pieces) in enumerate(zip(battle.sides, fielded.pieces, strict=True)):
        own = {each.id: each.under.get(name, {}) for each in given.army.regiments}
        for each in given.army.regiments if declared.values else ():
            if tags := house_rules.tags_for(each, named):
                own[each.id] = {"tags": tags} | own[each.id]
        made = keys["sides"][side] | given.common_keys
        if rules.survey is not Tactics.survey:
            made |= given.model_dump(mode="json", include={"plan", "temper"}, exclude_none=True)
        pairs = zip(made["units"], pieces, strict=True)
        made["units"] = [_overlaid(unit, own[piece.regiment]) for unit, piece in pairs]
        keys["sides"][side] = _overlaid(made, given.army.under.get(name, {}))
    first, second = (
        FieldedSide.model_construct(army=army, pieces=tuple(pieces))
        for army, pieces in zip(battle.armies, fielded.pieces, strict=True)
    )
    left_out = [*_keys_left_out(battle, name, shared)]
    left_out += [house_rules.why_left_out(declared, each, name) for each in unfit]
    keys["fielding"] = Fielding.model_construct(
        scale=fielded.scale,
        scale_stated=battle.scale is not None,
        under=battle.under,
        field=battle.field,
        sides=(first, second),
        notes=(*fielded.notes, *left_out),
        left_out=tuple(unfit),
    )
    return keys, fielded


def _keys_left_out(battle: ArmyBattle, name: str, shared: Collection[str]) -> Iterator[str]:
    """A note for each key that is stated for another rule set. The `shared` options do count."""
    for other, own in battle.under.items():
        for key, stated in own.items():
            carried = plain(key) == "options" and other == plain(battle.rules) and shared
            if other != name and not (carried and len(stated) == len(shared)):
                but = f", except for {listed(map(quoted, shared))}" if carried else ""
                yield f"{quoted(key)} is stated for {other}, and does not count here{but}."


def _character_options(battle: ArmyBattle) -> dict[str, Any]:
    """Those of the battle's own `options` that mean the same under every rule set."""
    own = _overlaid({}, battle.under.get(plain(battle.rules), {})).get("options")
    stated = _overlaid({}, own) if isinstance(own, Mapping) else {}
    return {key: each for key, each in stated.items() if key in CharacterOptions.model_fields}


def _overlaid(made: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """The user's keys replace the rule set's, but their `options` are added to its own."""
    keys = {**made, **{plain(key): each for key, each in own.items()}}
    if isinstance(options := keys.get("options"), Mapping) and "options" in made:
        keys["options"] = _overlaid(made["options"], options)
    return keys


def _traced(problem: Problem, battle: ArmyBattle, name: str, fielded: Fielded) -> Problem:
    match problem.path:
        case ("sides", int(side), "units", int(unit), *rest) if unit < len(fielded.pieces[side]):
            ids = [each.id for each in battle.armies[side].regiments]
            place = ids.index(fielded.pieces[side][unit].regiment)
            own = name in battle.armies[side].regiments[place].under
            path = ("sides", side, "army", "regiments", place, *((name, *rest) if own else ()))
            return Problem(problem.message, path)
        case ("sides", int(), "plan" | "temper", *_):
            return problem
        case ("sides", int(side), *_):
            return Problem(problem.message, ("sides", side, "army"))
    return problem


def armies_of(scenario: Scenario) -> ArmyBattle | None:
    """The battle that a scenario was fielded from; None if it was not."""
    fielding: Fielding | None = getattr(scenario, "fielding", None)
    if fielding is None:
        return None
    sides = [
        side.common_keys | {"army": fielded.army, "temper": getattr(side, "temper", None)}
        for side, fielded in zip(scenario.sides, fielding.sides, strict=True)
    ]
    held = scenario.side_called(fielding.field.held_by) is not None
    ground = fielding.field if held else fielding.field.ground.value
    played = house_rules.as_stated(scenario.declared or Declaration(), scenario.house_rules)
    stated = {
        "rules": scenario.rules,
        "name": scenario.name,
        "notes": scenario.notes,
        "events": events_of(scenario),
        "backdrop": scenario.backdrop,
        "scale": fielding.scale if fielding.scale_stated else None,
        "under": fielding.under,
        "house_rules": [*played, *fielding.left_out],
        "field": ground,
        "sides": sides,
    }
    return validate(ArmyBattle, stated)
