"""Odds, playtests and the review of a battle, all worked out by running the rules."""
