"""A war on a hex map, whose battles are fought under any rule set."""
