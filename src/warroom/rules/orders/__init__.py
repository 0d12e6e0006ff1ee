"""Orders: brigades on a measured table, commanded by drawn orders and tests of Intelligence."""
