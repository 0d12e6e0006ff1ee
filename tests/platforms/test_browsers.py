"""The pages, and the HTML and SVG that we write, work from Safari 16, Chrome 110 and Firefox 115.

Each pattern is a feature that one of them lacks, by MDN's browser-compat-data. Those that only
polish may be used: field-sizing, text-wrap, scrollbar-width, @page and a name on <details>.
"""

import re
from pathlib import Path

import pytest

import warroom
from warroom.files import drawing

SOURCE = Path(warroom.__file__).parent

NEW_IN_STYLES = {
    r"light-dark\(": "color: light-dark(#000, #fff)",
    r"color-mix\(|\bokl(ch|ab)\(|\b(rgb|hsl)\(from ": "color: color-mix(in srgb, red, blue)",
    r":has\(": "li:has(a) {}",
    r":nth-(last-)?child\([^)]* of ": "li:nth-child(2 of .a) {}",
    r":(user-(in)?valid|popover-open|open|dir\()": "input:user-invalid {}",
    r"@(scope|property|starting-style)\b": "@scope (.a) {}",
    r"(?m)(^|[{;])\s*&": "a { &:hover {} }",
    r"@media[^{]*[<>]": "@media (width < 30rem) {}",
    r"(?<![\w-])mask(-image)?:": "mask: url(a.svg)",
    r"(?<![\w-])backdrop-filter:": "backdrop-filter: blur(2px)",
    r"text-decoration: [\w-]+ ": "text-decoration: underline dotted;",
    r"\bsubgrid\b|\banchor-name:|\d(r?lh|cap)\b": "grid-template-rows: subgrid",
}
NEW_IN_SCRIPTS = {
    r":has\(": 'page.querySelector("li:has(a)")',
    r"\.checkVisibility\b": "field.checkVisibility()",
    r"\.aria[A-Z]|\.role = ": 'box.ariaBusy = "true"',
    r"\.(groupBy|fromAsync|withResolvers)\(": "Map.groupBy(all, kind)",
    r"\bURL\.(parse|canParse)\(|AbortSignal\.any\(": "URL.canParse(text)",
    r"\.(union|intersection|difference|isSubsetOf|isDisjointFrom)\(": "ours.union(theirs)",
    r"\.(keys|values|entries)\(\)\.(?!next)": "units.values().map(name)",
    r"\.(show|hide|toggle)Popover\(|startViewTransition": "menu.showPopover()",
    r"\brequestIdleCallback\(": "requestIdleCallback(work)",
    r"\(\?<[=!]": "/(?<=a)b/",
    r"\bstatic \{|\bwith \{ ?type": "class A { static {} }",
}
NEW_IN_TEMPLATES = {r"\spopover(target)?\b|<search\b|\"importmap\"": "<div popover>"}
TOO_NEW = {".css": NEW_IN_STYLES, ".js": NEW_IN_SCRIPTS, ".html": NEW_IN_TEMPLATES}


def too_new(text, suffix):
    return [found[0] for pattern in TOO_NEW[suffix] for found in re.finditer(pattern, text)]


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_no_file_uses_what_the_oldest_browsers_lack(suffix):
    assert all(re.search(pattern, use) for pattern, use in TOO_NEW[suffix].items())
    files = {path: path.read_text(encoding="utf-8") for path in SOURCE.rglob(f"*{suffix}")}
    assert len(files) > 10
    uses = [(path.name, each) for path, text in files.items() for each in too_new(text, suffix)]
    assert uses == []


@pytest.mark.parametrize("theme", drawing.Theme)
def test_a_map_has_all_its_colours_in_the_oldest_browsers(theme):
    styles = drawing.stylesheet(theme)
    assert too_new(styles, ".css") == []
    assert {*re.findall(r"var\((--[\w-]+)\)", styles)} <= {*re.findall(r"(--[\w-]+):", styles)}
