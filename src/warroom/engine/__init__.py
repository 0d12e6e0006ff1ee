"""What a rule set is written against."""
