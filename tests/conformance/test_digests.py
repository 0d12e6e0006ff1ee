"""A digest of every event of whole battles. A change that is not meant to alter play keeps them.

`WARROOM_REWRITE=1` writes the files anew; the transcripts then show what has changed.
"""

import os
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from tests.conformance.capabilities import capabilities
from tests.conformance.driving import begin, every_example
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.facts import worded

DIGESTS = Path(__file__).parent / "digests"


def battles(example):
    """Each pair of bots with a seed. A searching bot plays where it has no map to search."""
    can = capabilities(example)
    pairs = [("drill", "drill"), ("random", "drill"), ("drill", "random")]
    if "a board" not in can:
        pairs.append(("random", "random"))
    if "few counters" not in can:
        return [(pair, 1) for pair in pairs[:2]]
    searched = [(("captain", "drill"), 1)] * ("bots" in can and "a board" not in can)
    return [(pair, seed) for pair in pairs for seed in (1, 2, 3)] + searched


def digest(example, pair, seed):
    events = []
    game = Game(begin(example)[0].rules, opponents.pair(pair), str(seed))
    game.listen = lambda told: events.extend(filter(None, [worded(told)]))
    outcome = game.play()
    told = sha256(msgspec.json.encode([events, outcome], order="deterministic")).hexdigest()
    return f"{','.join(pair)} seed {seed}: {len(events)} events, {told[:16]}\n"


@pytest.mark.slow
@every_example
def test_whole_battles_tell_the_events_that_they_did(example):
    file = DIGESTS / f"{example.name}.txt"
    told = "".join(digest(example, *battle) for battle in battles(example))
    if os.environ.get("WARROOM_REWRITE"):
        file.write_text(told, encoding="utf-8", newline="\n")
    assert told == file.read_text(encoding="utf-8")
