"""Player characters under any rule set: their sheets, exploits, wounds and fates.

How they stand is kept beside a rule set's state, and only by a real battle. Bots, odds and
playtests attempt no exploits, so they play as if there were no characters.
"""
