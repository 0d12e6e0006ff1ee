"""The web table: pages and a JSON API over the same handlers."""
