"""`warroom schema`"""

from typing import Annotated, Any

import typer
from pydantic.json_schema import models_json_schema

from warroom.armies.battles import ArmyBattle
from warroom.cli.terminal import print_json, warn
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.files.schemas import AsTyped
from warroom.play import registry

_HAS_ARMIES = {
    "required": ["sides"],
    "properties": {
        "sides": {"type": "array", "contains": {"type": "object", "required": ["army"]}}
    },
}


def _names(incomplete: str) -> list[str]:
    names = (*registry.rule_set_ids(), *registry.calculator_ids(), CAMPAIGN)
    return [name for name in names if name.startswith(incomplete)]


def command(
    rules: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULES]",
            help="A rule set, a calculator or `campaign`. By default, every rule set.",
            autocompletion=_names,
        ),
    ] = None,
) -> None:
    if rules is None:
        schema = _every_rule_set()
    elif rules in registry.calculator_ids():
        schema = registry.calculator(rules).model.model_json_schema(schema_generator=AsTyped)
    else:
        schema = registry.rule_set(rules).scenario_model.model_json_schema(schema_generator=AsTyped)
    print_json({"$schema": AsTyped.schema_dialect} | schema)


def _under(rules: str) -> dict[str, Any]:
    return {"properties": {"rules": {"const": rules}}, "required": ["rules"], "not": _HAS_ARMIES}


def _every_rule_set() -> dict[str, Any]:
    """One schema, in which `rules` chooses the rest unless the sides are armies."""
    models = {}
    for name in registry.rule_set_ids():
        try:
            models[name] = registry.rule_set(name).scenario_model
        except WarroomError as error:
            warn(str(error))
    every: list[type[Scenario]] = [*models.values(), ArmyBattle]
    references, definitions = models_json_schema(
        [(each, "validation") for each in every], schema_generator=AsTyped
    )
    return {
        "title": "A warroom scenario",
        "type": "object",
        "required": ["rules"],
        "properties": {"rules": {"enum": [*models], "description": "The rule set."}},
        "allOf": [
            {"if": _under(name), "then": references[model, "validation"]}
            for name, model in models.items()
        ],
        "if": _HAS_ARMIES,
        "then": references[ArmyBattle, "validation"],
    } | definitions
