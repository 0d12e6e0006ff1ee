"""Each example's opening, as a GM would read it. `WARROOM_REWRITE=1` writes the files anew."""

import os
from itertools import groupby
from pathlib import Path

import pytest

from tests.conformance.driving import begin, every_example, open_questions
from warroom.engine.choices import Choice

LINES = 120
RULES = Path(__file__).parents[1] / "rules"


def transcript(example):
    battle, rng = begin(example, seed=7)
    while not battle.outcome and len(battle.log()) < LINES:
        pending = open_questions(battle)[0]
        about = pending.about
        answer = about.write(about.drill(rng)) if isinstance(about, Choice) else None
        battle.answer(pending.seat, pending.id, answer)
    text = [battle.view().name]
    for clock, lines in groupby(battle.log(), lambda line: line.clock):
        text += ["", clock]
        for line in lines:
            text.append(f"  {line.event.text}")
            if line.event.working:
                text.append(f"      {'; '.join(line.event.working)}")
    return "\n".join(text) + "\n"


@pytest.mark.slow
@every_example
def test_an_example_is_told_as_its_transcript_has_it(example):
    file = RULES / example.rules / "transcripts" / f"{example.name}.txt"
    told = transcript(example)
    if os.environ.get("WARROOM_REWRITE"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(told, encoding="utf-8", newline="\n")
    assert told == file.read_text(encoding="utf-8")
