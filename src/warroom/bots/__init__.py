"""Opponents that work for any rule set."""
