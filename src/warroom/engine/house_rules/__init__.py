"""House rules as data: what a scenario may say, and what a rule set offers them."""
