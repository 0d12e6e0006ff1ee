"""The programs in the manual of commit 807f061, run as they were written."""

import gzip
import io
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib

import pytest

from tests.released import surface

MANUAL = json.loads(gzip.decompress((surface.HERE / "surface-1" / "manual.json.gz").read_bytes()))
RUN_APART = {"api.md", "adding-rules.md"}


def python(*arguments, typing=""):
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=typing, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("page", sorted(MANUAL.keys() - RUN_APART))
def test_a_released_pages_commands_scenarios_and_python_still_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, code in MANUAL[page]:
        lines = re.findall(r"^warroom .*", code, re.M)
        if language == "python":
            exec(code, {})
        elif language == "yaml":
            (tmp_path / "shown.yaml").write_text(code, encoding="utf-8")
            lines = ["warroom check shown.yaml"]
        for line in lines:
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
            assert surface.run(shlex.split(line, comments=True)[1:]) == 0, line


def test_the_released_api_script_plays_a_battle_to_its_end(gm_link):
    ((_, script),) = MANUAL["api.md"]
    assert re.search("Victory for|is a draw", python("-c", script, gm_link).splitlines()[-1])


def test_the_released_plug_in_has_odds_bots_a_report_and_cards(tmp_path, monkeypatch):
    blocks = dict(MANUAL["adding-rules.md"])
    ((group, points),) = tomllib.loads(blocks["toml"])["project"]["entry-points"].items()
    files = {
        "tug/__init__.py": "",
        "tug/ruleset.py": blocks["python"],
        "tug/examples/village-green.yaml": blocks["yaml"],
        "tug-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: tug\nVersion: 1\n",
        "tug-1.dist-info/entry_points.txt": f"[{group}]\ntug = {points['tug']}\n",
    }
    for name, text in files.items():
        (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    def warroom(line, typing=""):
        return " ".join(python("-m", "warroom", *line.split(), typing=typing).split())

    odds = json.loads(warroom("odds village-green --json"))
    assert odds["method"] == "exact"
    assert odds["wins"]["Millers"] > odds["wins"]["Smiths"]
    told = warroom("play village-green --gm", "heave\npull\n3\n4\nheave\npull\n6\n1\n")
    assert "Millers pulled 5 and Smiths 4." in told
    assert "Victory for Millers" in told
    assert "Victory for Millers" in warroom("report 1")
    assert "Smiths" in warroom("cards 1 -")
    assert json.loads(warroom("fight village-green --bots captain,random --json"))["outcome"]
