"""The manual lists what the rule sets declare. `WARROOM_REWRITE=1` writes its tables anew."""

import os
from pathlib import Path

from warroom.engine.house_rules.listing import effect
from warroom.play.registry import declared_by
from warroom.text.wording import listed

PAGE = Path(__file__).parents[2] / "docs" / "house-rules.md"
BUILT_IN = ("fudge", "yfb", "grid", "fudgewar", "orders")
FIRST = "### `fudge`\n"


def table(heads, rows):
    lines = [f"| {' | '.join(cells)} |\n" for cells in (heads, *rows)]
    return "".join([lines[0], "|---" * len(heads) + "|\n", *lines[1:]])


def section(rules):
    declared = declared_by(rules)
    values = [
        (f"`{each.name}`", each.description, "yes" if each.multiplies else "no")
        for each in declared.values
    ]
    yield f"### `{rules}`\n"
    yield table(("Value", "Meaning", "Multiplies"), values)
    yield table(
        ("Situation", "Holds when"), [(f"`{s.name}`", s.description) for s in declared.situations]
    )
    for shipped in declared.sets:
        yield f"`{shipped.name}`: {shipped.description}\n"
        rows = [
            (r.name, listed(f"`{w}`" for w in r.when) or "always", effect(r)) for r in shipped.rules
        ]
        yield table(("Rule", "When", "Effect"), rows)


def test_the_manual_lists_every_value_situation_and_shipped_rule():
    tables = "\n".join(part for rules in BUILT_IN for part in section(rules))
    prose = PAGE.read_text(encoding="utf-8").partition(FIRST)[0]
    if os.environ.get("WARROOM_REWRITE"):
        PAGE.write_text(prose + tables, encoding="utf-8", newline="\n")
    assert PAGE.read_text(encoding="utf-8") == prose + tables
