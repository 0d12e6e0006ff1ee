"""A game in progress: its record, the live table, undo, rulings and what each seat sees."""
