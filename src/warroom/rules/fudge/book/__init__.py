"""The rules. The source does not number its sections, so they are named by subject, in its order.

Training, Morale, Criticals     morale.py, setup.py
Fighting Ability, Leadership    ability.py, which also has Modifiers
A round                         turn.py (the order of play), combat.py
Casualties, Manoeuvres, Scale   casualties.py
Withdrawal                      withdrawal.py
Contingents                     contingents.py
Siege                           siege.py
"""
