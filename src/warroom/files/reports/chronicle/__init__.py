"""A war's report, as one seat may know it."""
