"""Work that is done in the pool of worker processes."""
