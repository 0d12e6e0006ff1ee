"""The command system, as its source gives it. It imports nothing from `house/`."""
