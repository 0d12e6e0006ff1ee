"""The SQLite store of battles."""
