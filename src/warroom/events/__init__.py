"""Events that a scenario declares: each waits for a trigger, and then does what a GM could."""
