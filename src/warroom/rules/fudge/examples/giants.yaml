# Scale, a single monster, and contingents that stand or flee on their own.
rules: fudge
name: The giants come down
notes: A hard winter has driven the hill giants, and what lairs above them, into the dale.

options:
  contingents: separate   # each unit has its own Morale and Fighting Ability
  casualties: true        # Scale changes casualties only
  criticals: true

sides:
  - name: Fell Folk
    leader: {name: Old Scree, tactics: Mediocre}
    units:
      - {name: Hill giants, troops: 160, training: Good, scale: 4, leads: true}
      - {name: Rime wolves, troops: 120, training: Fair, scale: 1}
      - {name: The Hoar Wyrm, troops: 1, training: Superb, scale: 9, damage_scale: 60}

  - name: Dale Muster
    leader: {name: Warden Maud, tactics: Good}
    units:
      - {name: Shepherds, troops: 900, training: Poor, morale_bonus: +1}
      - {name: Slate miners, troops: 500, training: Fair}
      - {name: Warden's guard, troops: 200, training: Good, leads: true, characters: [Pell Ashby]}
    modifiers:
      fighting uphill: -1
