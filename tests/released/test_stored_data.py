"""Saves and libraries as each released format wrote them. The files here are never regenerated.

Each battle was stopped within a beat, after an edit and an undo; those with sealed choices were
stopped with one side's in. `expected.json` has what the GM was shown at that point.
"""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

import warroom
from tests.conformance.driving import read_without_rules, step
from warroom.files import saves, scenarios
from warroom.library.database import FILE_NAME
from warroom.library.store import Library

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
SAVES = [save for folder in FORMATS for save in sorted(folder.glob("*.jsonl.gz"))]


def expected(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def goes_on_as_it_was(battle, was):
    assert battle.view().clock == was["clock"]
    assert [question.key for question in battle.questions()] == was["open"]
    rng, before = Random(1), len(battle.log())
    for _ in range(30):
        if not battle.outcome:
            step(battle, rng)
    assert len(battle.log()) > before


@pytest.mark.parametrize("save", SAVES, ids=lambda save: f"{save.parent.name}/{save.name}")
def test_a_released_save_is_read_whole_and_played_on(save):
    was = expected(save.parent)[save.name.split(".")[0]]
    record = saves.parse(gzip.decompress(save.read_bytes()), save.name)
    log, moments = read_without_rules(record)
    assert (len(log), log[-1].event.text) == (was["lines"], was["last_line"])
    assert len(moments) == was["moments"]
    goes_on_as_it_was(warroom.Battle.resume(record.entries), was)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_released_library_opens_with_its_battles_armies_and_notes(folder, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((folder / f"{FILE_NAME}.gz").read_bytes()))
    with Library(tmp_path) as library:
        for name, was in expected(folder).items():
            goes_on_as_it_was(library.open(library.find(name).id), was)
        assert [army.name for army in library.armies("fudge")] == ["Reeves"]
        assert library.note(1, "kept") == {"by": "a front end"}
        assert len(library.battles(deleted=True)) == 1


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_released_scenario_still_starts(folder):
    texts = json.loads(gzip.decompress((folder / "scenarios.json.gz").read_bytes()))
    for name, text in texts.items():
        assert warroom.Battle(scenarios.parse(text, name)).questions()
