"""Markdown and Discord messages, as a CommonMark parser reads them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.fought import begun, fight
from warroom.files import reports
from warroom.files.reports.blocks import Bullets, Heading, Paragraph, Passage, Report, Table

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
OUR_MARKS = {"text", "softbreak", "strong_open", "strong_close", "em_open", "em_close"}
OUR_BLOCKS = {"p", "h1", "h2", "h3", "ul", "ol", "li", "hr", "table", "thead", "tbody", "tr"}

SIDES = ("1. *The* Old_Guard_ #1", "[Free](Lances) & Co. <3")
UNIT, HERO = r"- Pike | `Shot` \| ~~x~~\ ", '"Red" Ann **Marlow**! &amp; @here :skull:'
HEROIC = {"name": UNIT, "characters": [HERO]}
UNITS = {
    "fudge": [each | {"training": "Fair", "troops": 90} for each in (HEROIC, {"name": "Foot"})],
    "yfb": [each | {"troops": 300} for each in (HEROIC, {"name": "Foot"})],
    "grid": [HEROIC | {"type": "levy"}],
    "orders": [HEROIC | {"type": "levy"}],
    "fudgewar": [HEROIC],
}


def read(markdown):
    """Each paragraph's, heading's or cell's text. Any mark that we do not write fails."""
    found = []
    for token in PARSER.parse(markdown):
        if token.type != "inline":
            assert token.tag in OUR_BLOCKS | {"th", "td"}, token
            continue
        assert {each.type for each in token.children} <= OUR_MARKS, token.content
        found.append("".join(each.content for each in token.children))
    return found


def from_markdown(report):
    return read(reports.to_markdown(report).split("\n---\n", 1)[1])


def from_discord(report):
    messages = reports.to_discord(report)
    return [text.replace("\N{ZERO WIDTH SPACE}", "") for each in messages for text in read(each)]


def written(report):
    """The text of each part, as the report holds it."""
    for block in report.blocks:
        if isinstance(block, Heading):
            yield block.text
        for each in block.entries if isinstance(block, Bullets) else [block]:
            if isinstance(each, Paragraph):
                yield " ".join(part.text + "\N{DAGGER}" * part.secret for part in each.passages)


def assert_reads_back(report):
    notes, chat = from_markdown(report), from_discord(report)
    texts = [" ".join(each.split()) for each in (report.title, report.result, *written(report))]
    assert [text for text in texts if text not in notes or text not in chat] == []
    for row in (row for each in report.blocks if isinstance(each, Table) for row in each.rows):
        cells = [" ".join(cell.split()) for cell in row]
        assert any(notes[at : at + len(row)] == cells for at in range(len(notes)))
        assert any(text.startswith(" ".join(f"{row[0]}:".split())) for text in chat)


@pytest.mark.parametrize("rules", UNITS)
def test_a_whole_report_reads_back_with_every_name_as_it_was_typed(rules):
    more = {"characters": ["lord"]} if rules == "orders" else {}
    field = {"table": {}} if rules in ("orders", "fudgewar") else {}
    sides = [{"name": name, "units": UNITS[rules], **more} for name in SIDES]
    report = reports.tell(fight(begun(rules=rules, name="# <Hill> 203 #", sides=sides, **field)))
    assert_reads_back(report)
    for texts in (from_markdown(report), from_discord(report)):
        assert all(name.strip() in " ".join(texts) for name in (*SIDES, UNIT, HERO))


@pytest.mark.slow
@settings(max_examples=150)
@given(st.text("a1 .-+=*_#>|`[]()<!&;~\\:\"'@\N{DRAGON}", min_size=1).filter(str.strip))
def test_any_name_reads_back_from_every_place_in_a_report(name):
    name = name.strip()
    parts = (Passage(name, strong=True, secret=True), Passage(name), Passage(name, strong=True))
    blocks = (
        Heading(name),
        Paragraph(parts),
        Paragraph((Passage(name),), aside=True),
        Bullets((Paragraph(parts[1:]), Paragraph(parts)), numbered=True),
        Table(("Unit", "Fate"), ((name, "fled"),)),
    )
    assert_reads_back(Report(name, "Edition", (name, "Blue"), name, {}, blocks, "Credit"))
