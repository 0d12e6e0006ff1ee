# A great being, Fear, fliers, archers, an ambush, a spell of the scenario's own, and a march.
rules: yfb
name: The wyrm of Cinder Pass
notes: The Lantern Legion has marched hard to reach the pass. Something is waiting above it.

options:
  spotlight: true         # play stops each round for the characters' deeds

sky: {wind: 18, cloud: 60, cover: open plains}    # for aerial troops

spells:                   # added to the standard list
  - {name: Choking Ash, cost: 3, rounds: 2, enemy_might: -1+, enemy_morale: -2}

sides:
  - name: The Lantern Legion
    officers: [95, 70, 60, 45]
    circumstances: [holy war]
    spells: [Iron Chant, Stout Hearts, Clean Wind, Ember Rain]
    march:                # it arrives tired, and short of the Magic spent on the road
      legs:
        - {km: 200, by: magic road}
        - {km: 60, forced: true, terrain: mountains}
    units:
      - {name: Legion foot, troops: 400, quality: good, spirit: normal, morale: good, pace: slow}
      - {name: Crossbows, troops: 200, quality: average, spirit: normal, arm: missile}
      - name: Lamp bearers
        troops: 20
        spirit: good
        priests: true
        morale: very good
        characters: [Brother Tace, Ilse Marrow]

  - name: The Wyrm's Brood
    officers: [75, 60, 50]
    circumstances: [ambush]
    spells: [Choking Ash, Ember Rain, Long Shadow, Barrow Levy]
    units:
      - {name: Old Scoria, might: 4, magic: 6, fear: 6, arm: aerial, morale: excellent}
      - {name: Ash cultists, troops: 300, quality: average, spirit: normal, morale: average}
