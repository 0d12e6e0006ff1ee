"""Play beside real figures: a whole attack in one step, and what to do on the table."""
