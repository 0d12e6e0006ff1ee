"""The manual's commands, Python, scenarios and links, run as a reader would run them.

A page's blocks run in order in one folder. An `sh` block's lines that start with `warroom` are run.
"""

import io
import re
import shlex
import sys
from pathlib import Path

import pytest

import warroom
from warroom.cli.main import run
from warroom.files import scenarios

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
        elif language == "yaml" and code.startswith("rules:"):
            assert warroom.Battle(scenarios.parse(code, page.name)).view()
        for line in re.findall(r"^warroom .*", code if language == "sh" else "", re.M):
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
            assert run(shlex.split(line, comments=True)[1:]) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
