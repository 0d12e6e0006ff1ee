"""How a war is put to people: forms, acts, wording and the picture."""
