"""Dice and the course of the odds, drawn as SVG.

Each drawing stands alone in its own colours, and its classes let a style sheet change them.
"""

from warroom.files.charts.dice import thrown_dice, waiting_dice
from warroom.files.charts.odds import odds_chart

__all__ = ["odds_chart", "thrown_dice", "waiting_dice"]
