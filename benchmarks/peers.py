"""Rates of random play: ours, and OpenSpiel's in the same process (`pip install open_spiel`)."""

import time
from random import Random

from warroom import load
from warroom.analysis.sampling import play_out
from warroom.bots import opponents
from warroom.engine.scenario import Scenario
from warroom.engine.simulation import QuickTable
from warroom.play.position import Position
from warroom.play.registry import rules_for


def random_play_rate(scenario: Scenario, seconds: float = 2) -> float:
    """Decisions per second of processor time, over whole battles between `random` bots."""
    rules, rng = rules_for(scenario), Random(0)
    table, position = QuickTable(rng, opponents.pair("random")), Position(rules, rules.start())
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        play_out(position, table, rng)
    return table.decisions / spent


def openspiel_rate(seconds: float = 2) -> float:
    """The same for `python_block_dominoes`. Its deals, like our dice, are timed but not counted."""
    import pyspiel
    from open_spiel.python import games  # noqa: F401 (importing it registers the game)

    game, rng, decisions = pyspiel.load_game("python_block_dominoes"), Random(0), 0
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions / spent


def print_random_play(*examples: str) -> None:
    peer = openspiel_rate()
    print(f"OpenSpiel python_block_dominoes: {peer:,.0f} decisions a second")
    for name in examples:
        rate = random_play_rate(load(name))
        print(f"{name}, random play: {rate:,.0f} decisions a second, {rate / peer:.2f} of the peer")
