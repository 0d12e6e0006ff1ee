"""How the bots play, and what they guess of a hidden enemy."""
