# A siege: hunger day by day, with an assault or a sortie whenever a side dares.
rules: fudge
name: The siege of Gullstone
notes: The relief fleet is a fortnight away, and there is bread for five days.

options:
  criticals: true

siege:
  garrison: Gullstone Garrison
  stores: 5               # days of supplies; after that, a Morale roll every day
  difficulty: Fair        # of the first roll...
  rises_every: 3          # ...and a level more after every three hungry days
  relief: 14              # the garrison wins if it holds until this day
  walls: Superb           # a rated obstacle: -3 to an assault
  sortie_modifiers:
    one narrow gate: -2

sides:
  - name: Corsair League
    troops: 5000
    training: Good
    leader: {name: Admiral Sayre, tactics: Good}

  - name: Gullstone Garrison
    troops: 900
    training: Good
    morale_bonus: +1
    leader: {name: Castellan Wick, tactics: Fair}
    characters: [Isket the Lamplighter]
