"""The SQLite store of battles, scenarios, armies and playtests."""
