"""How the bots play, and what makes the odds quick."""
