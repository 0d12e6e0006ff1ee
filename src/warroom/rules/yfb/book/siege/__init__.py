"""Source 6: sieges."""
