"""Plans for the games that have a map: a few groups of units, each with a posture.

A rule set describes a position as a `Survey`, and its policies carry out a `Plan`. All that lies
between the two is here: forming the groups, the plans to choose from, and reading a stated one.
"""
