"""The parts of a `RuleSet`, each with one job."""
