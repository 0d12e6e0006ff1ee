"""A report as Markdown with front matter, for Obsidian and the like."""

import json
import re
from collections.abc import Callable, Iterable

from warroom.files.reports.blocks import Block, Bullets, Heading, Paragraph, Report, Table
from warroom.text.wording import printable

Escape = Callable[[str], str]

SECRET_MARK = "\N{DAGGER}"
SECRETS_NOTE = f"{SECRET_MARK} Not known to everyone at the table."

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$&^]|(?<=[%=])[%=]|[%=](?=[%=])|:(?=//)|(?<=www)\.")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<!\d)[-+=]|(?<=\d)[.)](?= |$))")


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def escaped(text: str) -> str:
    """Text escaped for Markdown, and for Obsidian's tags, links, comments and formulas."""
    return _OPENS_A_BLOCK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def prose(paragraph: Paragraph, escape: Escape) -> str:
    """The marks that Markdown and Discord share."""
    told = " ".join(
        (f"**{escape(each.text)}**" if each.strong else escape(each.text))
        + SECRET_MARK * each.secret
        for each in paragraph.passages
    )
    return f"*{told}*" if paragraph.aside else told


def bulleted(bullets: Bullets, escape: Escape) -> list[str]:
    return [
        f"{f'{number}.' if bullets.numbered else '-'} {prose(entry, escape)}"
        for number, entry in enumerate(bullets.entries, 1)
    ]


def to_markdown(report: Report) -> str:
    about = {"title": report.title, **report.about, "tags": ["battle-report"]}
    front = (f"{key}: {_yaml(value)}" for key, value in about.items())
    parts = [
        "\n".join(["---", *front, "---"]),
        f"# {escaped(report.title)}",
        f"**{escaped(report.result)}**",
        *filter(None, map(_block, report.blocks)),
        "---",
        *[SECRETS_NOTE] * report.has_secrets,
        f"{escaped(report.edition)}. {escaped(report.credit)}",
    ]
    return "\n\n".join(parts) + "\n"


def _yaml(value: str | int | list[str] | None) -> str:
    """A front matter value, written as JSON so that text is always quoted."""
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    return json.dumps(one_line(value) if isinstance(value, str) else value, ensure_ascii=False)


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {escaped(block.text)}"
        case Paragraph():
            return prose(block, escaped)
        case Bullets():
            return "\n".join(bulleted(block, escaped))
        case Table():
            head, *rows = (_row(map(escaped, each)) for each in (block.columns, *block.rows))
            return "\n".join([head, _row("---" for _ in block.columns), *rows])
    return ""


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
