# Casualties and secret manoeuvres: a small, hard army against a large, brittle one.
rules: fudge
name: Ambush on the Salt Road
notes: The free companies have not been paid, and the tribute caravan is in sight.

options:
  leadership: rated       # each leader's Tactics is added to Fighting Ability
  casualties: true        # every attack kills a share of the attacker's own number
  manoeuvres: true        # offensive doubles both sides' casualties; defensive halves them

sides:
  - name: Free Companies
    troops: 4200
    training: Good
    leader: {name: Captain Verrow, tactics: Fair}

  - name: Tribute Escort
    troops: 7500
    training: Fair
    morale_bonus: +1
    leader: {name: Legate Ambrel, tactics: Good}
    modifiers: [surprised]    # a sample modifier needs no value
