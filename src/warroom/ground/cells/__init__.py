"""Maps of squares or hexes: facing, arcs, terrain, movement and sight."""
