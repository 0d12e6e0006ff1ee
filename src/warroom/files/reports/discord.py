"""A report as messages for Discord, which shows no tables and takes under 2,000 characters."""

import re
from collections.abc import Iterator

from warroom.files.reports.blocks import Block, Bullets, Heading, Paragraph, Passage, Report, Table
from warroom.files.reports.markdown import SECRETS_NOTE, bulleted, escaped, prose

LIMIT = 1990
_PIECE = 450
"""Characters that fit a message even if each is escaped, or is an emoji that counts twice."""


def to_discord(report: Report) -> list[str]:
    """The report as messages, each ending between paragraphs and never on a heading."""
    opening = f"# {_inert(report.title)}\n**{_inert(report.result)}**"
    closing = f"{SECRETS_NOTE} " * report.has_secrets + _inert(f"{report.edition}. {report.credit}")
    messages, headings = [opening], ""
    for block in report.blocks:
        if isinstance(block, Heading):
            headings += f"{'#' * block.level} {_inert(block.text)}\n"
        for number, line in enumerate(_lines(block)):
            _add(messages, headings, line, "\n" if number else "\n\n")
            headings = ""
    _add(messages, "", f"-# {closing}", "\n\n")
    return messages


def _inert(text: str) -> str:
    """Text that makes no mention or emoji. Only a zero-width space stops those."""
    return re.sub(r"@|:(?=\w+:)", "\\g<0>\N{ZERO WIDTH SPACE}", escaped(text))


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _add(messages: list[str], headings: str, line: str, gap: str) -> None:
    if _length(messages[-1] + gap + headings + line) <= LIMIT:
        messages[-1] += gap + headings + line
    elif _length(headings + line) <= LIMIT:
        messages.append(headings + line)
    else:
        messages += [headings.rstrip(), line]


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Table):
        block = Bullets(tuple(_row(block.columns, row) for row in block.rows))
    if isinstance(block, Paragraph):
        yield from _fitted(block, prose(block, _inert))
    elif isinstance(block, Bullets):
        for entry, line in zip(block.entries, bulleted(block, _inert), strict=True):
            yield from _fitted(entry, line)


def _row(columns: tuple[str, ...], row: tuple[str, ...]) -> Paragraph:
    cells = (f"{column.lower()} {cell}" for column, cell in zip(columns, row, strict=True) if cell)
    return Paragraph((Passage(f"{row[0]}:", strong=True), Passage("; ".join([*cells][1:]))))


def _fitted(paragraph: Paragraph, line: str) -> Iterator[str]:
    """A paragraph in pieces that fit a message, cut before marking up so no mark stays open."""
    if _length(line) <= LIMIT:
        yield line
        return
    for each in paragraph.passages:
        for piece in re.findall(rf"\S.{{0,{_PIECE}}}(?=\s|$)|\S{{{_PIECE}}}", each.text, re.DOTALL):
            part = Passage(piece, each.strong, each.secret)
            yield prose(Paragraph((part,), paragraph.aside), _inert)
