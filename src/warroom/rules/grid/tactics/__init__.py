"""How the plain bots play, and their estimates of who is winning."""
