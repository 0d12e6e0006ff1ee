"""The manual's commands, Python, scenarios and links, run as a reader would run them.

A page's blocks run in order in one folder. An `sh` block's lines that start with `warroom` are run,
and a `csv` block is saved as army.csv.
"""

import io
import re
import shlex
import sys
from pathlib import Path

import pytest

import warroom
from warroom.cli.main import run
from warroom.files import manual, scenarios

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUN_BY_THE_WEB_TESTS = {"api.md", "adding-rules.md"}


def blocks(page):
    text = page.read_text(encoding="utf-8")
    found = re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M)
    return [] if page.name in RUN_BY_THE_WEB_TESTS else found


@pytest.mark.slow
@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, code in blocks(page):
        if language == "python":
            exec(code, {})
        elif language == "csv":
            Path("army.csv").write_text(code, encoding="utf-8")
        elif language == "yaml" and code.startswith("rules:"):
            assert warroom.Battle(scenarios.parse(code, page.name)).view()
        for line in re.findall(r"^warroom .*", code if language == "sh" else "", re.M):
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
            assert run(shlex.split(line, comments=True)[1:]) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES[1:], ids=lambda page: page.name)
def test_a_link_to_a_section_finds_its_heading(page):
    links = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if f'id="{link[1]}"' not in served(page, link[0])] == []


def served(page, link):
    target = (page.parent / link if link else page).resolve()
    return manual.page(target.relative_to(ROOT.resolve() / "docs").with_suffix("").as_posix()).html


def test_the_readme_links_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    names = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [name for name in names if f"({name})" not in readme] == []
