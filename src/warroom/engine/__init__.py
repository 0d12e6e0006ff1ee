"""What every rule set shares: dice, questions, the Table port, seats and the running battle."""
