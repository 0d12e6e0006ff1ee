"""The part of the opponent beside real miniatures that every game shares.

`picture` keeps what it has been told, `questions` and `instructions` are what it says, `setup`
plans and deploys, and `commander` joins them for a game's own tactics to build on.
"""
