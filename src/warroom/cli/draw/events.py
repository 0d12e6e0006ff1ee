"""A scenario's events, as `check` lists them."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from warroom.engine.ruleset import AnyRules
from warroom.events.model import events_of
from warroom.events.rules import events_to_come


def listed(rules: AnyRules) -> Iterator[RenderableType]:
    if events := events_to_come(rules, rules.start()):
        yield Text("Events", "bold")
        for each in events:
            yield Padding(Text.assemble((each.label, "bold"), "  ", each.text), (0, 0, 0, 2))
            yield Padding(Text(" ".join(each.working), "dim"), (0, 0, 0, 4))
        yield ""


def as_data(rules: AnyRules) -> dict[str, object]:
    """Nothing, for a scenario without events."""
    events = [
        {"name": each.name, "when": each.when, "secret": each.secret, "does": shown.working}
        for each, shown in zip(
            events_of(rules.stated), events_to_come(rules, rules.start()), strict=True
        )
    ]
    return {"events": events} if events else {}
