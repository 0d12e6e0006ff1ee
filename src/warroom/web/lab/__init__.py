"""The playtest lab: its page, and its part of the API."""
