"""Maps from the Tiled editor. `importing.read` turns one into rows of terrain."""
