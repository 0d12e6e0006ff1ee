"""On the benchmark's maps, for each game that has them."""

from statistics import median

import pytest

import warroom
from benchmarks import commander
from warroom.bots import opponents
from warroom.engine.plans.model import Temper
from warroom.play.registry import rules_for

pytestmark = pytest.mark.slow


def maps(pattern):
    paths = sorted(commander.FOLDER.glob(f"*/{pattern}.yaml"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}-{p.stem}")


@maps("defence-*")
@pytest.mark.parametrize("bot", ["drill", "captain"])
def test_a_defender_that_wins_by_standing_keeps_four_fifths_on_its_ground(path, bot):
    rules = rules_for(warroom.load(path))
    assert commander.share_on_its_ground(rules, opponents.bot(bot), "1") >= 0.8


@maps("defence-*")
@pytest.mark.parametrize("bot", ["drill", "captain"])
def test_an_attacker_goes_for_its_objective_in_time(path, bot):
    assert commander.attacks_in_time(rules_for(warroom.load(path)), opponents.bot(bot), "1")


@maps("mirror-*")
def test_the_bold_advance_further_than_the_cautious_and_the_cunning_go_wider(path):
    rules = rules_for(warroom.load(path))

    def manner(temper):
        """The middle of three battles, since a wing may fail every order in one."""
        tempered = commander.with_temper(rules, temper)
        battles = [commander.manner(tempered, opponents.DRILL, seed) for seed in "123"]
        return [*map(median, zip(*battles, strict=True))]

    cautious, bold, cunning = map(manner, Temper)
    assert bold[0] > cautious[0]
    assert cunning[1] > bold[1]
