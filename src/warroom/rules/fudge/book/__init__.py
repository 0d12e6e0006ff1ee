"""The rules. The source does not number its sections, so they are named by subject, in its order.

Training, starting Morale                 setup.py
Losing Morale, Criticals                  morale.py
Fighting Ability, Leadership, Modifiers   ability.py
A round                                   turn.py (the order of play), combat.py
Casualties, Manoeuvres, Scale             casualties.py
Withdrawal, Contingents, Siege            a file each

stalemate.py is a ruling, and leaving.py a house rule. A scenario's own are in house_rules.py.
"""
