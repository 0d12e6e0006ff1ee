"""How bots wage a war."""
