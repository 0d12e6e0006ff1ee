"""A bot's answer, as advice to a person."""

import re
from collections.abc import Mapping

from warroom.engine.forms import Field, Form, Pick, Spot, Text, Value, Values, shown

_DECIMAL = re.compile(r"\d+\.\d+")


def in_words(form: Form, answer: Values, names: Mapping[str, str]) -> str:
    """Such as "Shoot: target Hobelars; facing North." `names` go by counters' ids."""
    fields = [each for each in form if each.name in answer]
    first, *rest = [each for each in fields if answer[each.name] != each.default] or fields[:1]
    lead = _said(first, answer[first.name], names)
    if not isinstance(first, Pick) or first is not form[0]:
        lead = f"{first.label} {lead}"
    details = (f"{each.label.lower()} {_said(each, answer[each.name], names)}" for each in rest)
    return f"{lead}{': ' * bool(rest)}{'; '.join(details)}."


def _said(field: Field, value: Value, names: Mapping[str, str]) -> str:
    if isinstance(field, Spot):
        rounded = _DECIMAL.sub(lambda found: f"{round(float(found[0]), 1):g}", str(value))
        return rounded.replace(",", ", ")
    if isinstance(field, Text) and value in names:
        return names[str(value)]
    return shown(field, value)
