"""Combat (source 6.2 and 6.3): who may attack whom, the rolls, and the wounds."""
