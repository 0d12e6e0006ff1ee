"""The rules of a campaign. `turn` has the order of a day, and each step has a file.

Marches and their toll are section 5.5 of the `yfb` source, and slipping away is the withdrawal of
the `fudge` source. Everything else is a house rule.
"""
