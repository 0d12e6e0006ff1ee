"""The house rules for moving, fighting and winning, which the source leaves open."""
