"""How each decision is put to a person, typed or on the board."""
