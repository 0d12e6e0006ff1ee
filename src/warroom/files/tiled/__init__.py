"""Maps from the Tiled editor. `surveys.read` turns one into rows of terrain."""
