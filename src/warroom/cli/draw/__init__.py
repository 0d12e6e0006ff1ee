"""Turns what the engine describes into things to print."""
