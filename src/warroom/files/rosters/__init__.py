"""Armies as spreadsheets, in and out."""
