"""How the rules meet people: forms, acts, wording and the picture."""
