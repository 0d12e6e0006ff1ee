"""The manual's sixth rule set, installed as anyone else's package would be."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.test_pages import answer
from tests.web.test_server import serving

MANUAL = Path(__file__).parents[2] / "docs" / "adding-rules.md"


@pytest.fixture(autouse=True)
def _installed(tmp_path, monkeypatch):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S))
    ((group, points),) = tomllib.loads(blocks["toml"])["project"]["entry-points"].items()
    files = {
        "tug/__init__.py": "",
        "tug/ruleset.py": blocks["python"],
        "tug/examples/village-green.yaml": blocks["yaml"],
        "tug-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: tug\nVersion: 1\n",
        "tug-1.dist-info/entry_points.txt": f"[{group}]\ntug = {points['tug']}\n",
    }
    for name, text in files.items():
        (file := tmp_path / "site-packages" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site-packages"), prepend=os.pathsep)


def warroom(*args, typing=""):
    command = [sys.executable, "-m", "warroom", *args]
    return subprocess.run(command, input=typing, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
def test_it_has_exact_odds_and_is_played_in_the_terminal():
    odds = json.loads(warroom("odds", "village-green", "--json"))
    assert odds["method"] == "exact"
    assert odds["wins"]["Millers"] > odds["wins"]["Smiths"]
    typing = "heave\npull\n3\n4\nheave\npull\n6\n1\n"
    told = " ".join(warroom("play", "village-green", "--gm", typing=typing).split())
    assert "Millers pulled 5 and Smiths 4." in told
    assert "Victory for Millers" in told


def test_it_is_played_in_the_browser(tmp_path, browse):
    with serving(tmp_path, 0) as link:
        page = browse(link)
        page.click("[data-example=village-green] [data-start]")
        expect(page.locator("body")).to_contain_text("Paces lost")
        while not page.locator(".verdict").count():
            answer(page, "[data-roll], .option")
        expect(page.locator("#story")).to_contain_text("Millers pulled")
        page.close()
