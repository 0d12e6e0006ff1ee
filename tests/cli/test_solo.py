"""A solo battle beside real miniatures, in the terminal."""

import re

SET_UP = "centre", "wood", "middle right", "none", "light horse", "archers"


def test_the_bot_deploys_in_words_and_a_resumed_battle_knows_the_table(warroom):
    ran = warroom(
        "play", "kitchen-table", "--bots", "you,drill", "--auto", "--seed", 3, typing=SET_UP
    )
    assert "The enemy deploys 30 inches from your line" in ran.prose
    resumed = warroom("play", 1, typing=["done", "/hint"])
    assert "What scenery" not in resumed.prose
    assert re.search(r"Your [\w ]+ advance \d+ inches towards", resumed.prose)


def test_two_bots_are_refused_without_a_map(warroom):
    ran = warroom("play", "toy-box", "--bots", "drill,drill")
    assert ran.status
    assert "needs a person" in ran.err
