"""The house rules of a scenario: when they hold, and what they add to moves and ranges."""
