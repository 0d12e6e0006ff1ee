"""The SQLite store of battles and armies."""
