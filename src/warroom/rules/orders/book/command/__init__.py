"""The command system, as its source gives it. It knows nothing of the house rules."""
