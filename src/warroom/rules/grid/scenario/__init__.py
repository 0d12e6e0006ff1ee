"""What a scenario may say: its models, options and stock list, and how an army is fielded."""
