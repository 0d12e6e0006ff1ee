"""Armies of regiments, under no rule set: how they are stated, fielded and counted."""
