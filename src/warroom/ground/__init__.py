"""Squares, hexes and the measured table: places, terrain, sight and paths."""
