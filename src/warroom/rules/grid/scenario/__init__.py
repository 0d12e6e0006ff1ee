"""What a scenario may say: its models, options, stock list and the quick battle."""
