"""A battle played at the terminal."""
