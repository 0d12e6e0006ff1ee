"""The manual's pages as HTML, from the same Markdown that is read in a checkout."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources.abc import Traversable
from itertools import count
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from warroom.play.registry import package_folder, rule_set_ids

_PACKAGE = Path(__file__).parents[1]
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_TOPIC_LENGTH = 30
"""A first cell that is longer than this is a rule, and not the name of one."""


@dataclass(frozen=True)
class Page:
    title: str
    html: str
    """All but the title. Links to other pages are relative, and have no `.md`."""
    sections: tuple[tuple[str, str], ...]
    """The anchor and the words of each main heading."""


def anchor(words: str) -> str:
    """As GitHub makes it, so that the manual's own links hold."""
    return re.sub(r"[^\w\- ]", "", words.casefold()).replace(" ", "-")


@cache
def _files() -> dict[str, Traversable]:
    """A wheel holds the pages of docs/. Another package's rule set may bring a rules.md."""
    packed = _PACKAGE / "manual"
    folder = packed if packed.is_dir() else _PACKAGE.parents[1] / "docs"
    found: dict[str, Traversable] = {
        file.relative_to(folder).with_suffix("").as_posix(): file for file in folder.rglob("*.md")
    }
    for rules in rule_set_ids():
        if (package := package_folder(rules)) and (package / "rules.md").is_file():
            found[f"rules/{rules}"] = package / "rules.md"
    return found


def page(name: str) -> Page | None:
    """`name` is such as "characters" or "rules/fudge"."""
    return _page(name) if name in _files() else None


@cache
def _page(name: str) -> Page:
    tokens = _MARKDOWN.parse(_files()[name].read_text(encoding="utf-8-sig"))
    title = ""
    if tokens and tokens[0].tag == "h1":
        title, tokens = _words(tokens[1]), tokens[3:]
    sections = _add_anchors(tokens)
    for token in tokens:
        token.attrs.pop("style", None)
        if token.children:
            token.children = [*_linked_within_the_manual(token.children, name)]
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # What scrolls sideways must be in reach of the keyboard.
    html = html.replace("<table>", '<div class="scrolls" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(title, html, sections)


def _words(inline: Token) -> str:
    return "".join(each.content for each in inline.children or ())


def _add_anchors(tokens: Sequence[Token]) -> tuple[tuple[str, str], ...]:
    """Gives one to each heading, and then to each table row that begins with a topic."""
    headings = [
        (each, _words(tokens[at + 1]))
        for at, each in enumerate(tokens)
        if each.type == "heading_open"
    ]
    rows = [
        (each, words)
        for at, each in enumerate(tokens)
        if each.type == "tr_open" and tokens[at + 1].type == "td_open"
        if 0 < len(words := _words(tokens[at + 2])) <= _TOPIC_LENGTH
    ]
    taken = {""}
    for token, words in headings + rows:
        wanted = anchor(words)
        numbered = (f"{wanted}-{number}" if number else wanted for number in count())
        token.attrs["id"] = free = next(each for each in numbered if each not in taken)
        taken.add(free)
    return tuple((str(each.attrs["id"]), words) for each, words in headings if each.tag == "h2")


def _linked_within_the_manual(inline: Sequence[Token], name: str) -> Iterator[Token]:
    """Leaves out pictures, and keeps only the words of a link that leads anywhere else."""
    kept = True
    for token in inline:
        if token.type == "link_open":
            path, mark, place = str(token.attrs["href"]).partition("#")
            path = path.removesuffix(".md")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            kept = not path or target in _files()
            token.attrs["href"] = path + mark + place
        if token.type != "image" and (kept or token.tag != "a"):
            yield token
