"""The rules of FudgeWar, by the source's sections. Start with `turn`, the order of play.

2.1-2.6  Units, equipment, cost   ../scenario/cards (hits, command radii), units, armoury and costs
2.4      Leadership               leadership
3.0      Action resolution        rolls, ambush (surprise)
4.0      Movement                 movement/, setting (the length of a move)
5.0      Morale                   morale, movement/flight
6.1      Initiative               leadership
6.2      To hit                   combat/hits, combat/attacks
6.221    Area effects             combat/targets (the rings), combat/attacks (scatter, mines)
6.3      Damage                   combat/hits (the chart), combat/wounds (and medics)
7.0      Order of play            turn, decisions, observations (play without a map)
8.0      Setup and terrain        setup, deployment, ../scenario/terrain
9.0      Scenarios                victory, leaving
House    Player characters        characters
"""
