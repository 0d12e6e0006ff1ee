"""The opponent without a map, against bots who see one. `__main__` says how to run it."""
