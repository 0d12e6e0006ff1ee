"""Unit cards, counters and a rules aid, as one page to print in black and white."""

from warroom.files.cards.page import CARDS, Part, to_html

__all__ = ["CARDS", "Part", "to_html"]
