"""Odds, worked out by running the rules."""
