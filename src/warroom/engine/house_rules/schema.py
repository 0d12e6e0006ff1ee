"""A rule set's declaration in its JSON Schema, for a text editor to complete and explain."""

from typing import Any

from warroom.engine.house_rules.declaration import Declaration


def offered(declared: Declaration) -> dict[str, Any]:
    """For an entry of `house_rules`. It refuses nothing, as people type words in many ways."""
    situations = [
        {"const": each.filled(word) if word else each.name, "description": each.description}
        for each in declared.situations
        for word in declared.words.get(each.blank) or [""]
    ]
    values = {each.name: {"description": each.description} for each in declared.values}
    amounts = {each.name: values[each.name] for each in declared.values if each.multiplies}
    sets = [{"const": each.name, "description": each.description} for each in declared.sets]
    rule = {
        "when": {"items": {"anyOf": [*situations, {}]}},
        "add": {"properties": values},
        "multiply": {"properties": amounts},
    }
    return {"anyOf": [*sets, {"properties": rule}]}
