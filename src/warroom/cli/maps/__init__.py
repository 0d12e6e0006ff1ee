"""Boards, drawn in characters."""
