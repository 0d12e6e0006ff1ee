"""Mass Combat, from the blog We Burn Down the Inn: units of up to 100 on squares or hexes."""
