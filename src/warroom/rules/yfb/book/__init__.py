"""The rules, by the source's sections. The order of play is in turn.

Might, Magic and Morale are counted in half points, the source's "+": 1 is a "+", and `POINT` is 2.
Bids, Strategy and the tables are in points.

2    An army's strength      muster (2.1 to 2.4), circumstances, setup
3    The phases of a round   rounds; might (3.1, 3.2), combat (3.4, 3.5), morale (3.6)
4    Magic                   magic; added damage and healing are in combat
5    Optional rules          spotlight (5.1), combat (5.2), might (5.2 to 5.4), march (5.5)
6    Sieges                  siege/day (6.1, 6.5), food (6.3), walls (6.4, 6.6), orders

What a side is asked is in decisions, what it knows in secrets, and its units' losses in accounts.
A unit that leaves its army is in departures. A scenario's house rules are in house_rules, and
when they count in situations.
The speeds of 5.5 are in scenario/legs, because a scenario is checked for the length of its marches.
"""
