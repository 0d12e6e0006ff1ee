"""A battle on paper: its reports, its cards and its survivors."""
