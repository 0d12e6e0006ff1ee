"""How the plain bots play."""
