rules: fudgewar
name: The Barrow Stones
notes: >-
  A warband and a goblin tribe race for three standing stones. A troll belongs to nobody and goes
  for whoever is nearest, and the sheep are in everyone's way. Hold all three stones for two turns.

options:
  genre: fantasy
  costing: summed             # add the items up instead of averaging them
  turns: 12                   # after which the side with more stones wins
points: 1250
victory: objectives
objectives:
  - {name: West Stone, at: "20,45"}
  - {name: King Stone, at: "50,45"}
  - {name: East Stone, at: "80,45"}

table:
  measure: centimetres
  width: 100
  depth: 90
  terrain:
    - {kind: ruins, name: Barrow, circle: "50,45", radius: 7}
    - {kind: woods, outline: ["24,56", "38,54", "42,64", "34,70", "23,66"]}
    - {kind: woods, outline: ["76,34", "62,36", "58,26", "66,20", "77,24"]}
    - {kind: water, name: Tarn, circle: "33,29", radius: 6}
    - {kind: difficult, name: Bog, outline: ["62,56", "74,54", "78,62", "68,68", "61,63"]}
    - {kind: wall, rectangle: ["6,36", "20,37"]}
    - {kind: wall, rectangle: ["80,53", "94,54"]}

sides:
  - name: Warband
    points: 1000              # its own limit, in place of the scenario's
    units:
      - {name: Thane, type: commander, training: Great, equipment: [sword, mail], characters: [Ysolde]}
      - {name: Hedge Wizard, type: hero, offense: Good, equipment: [fireball, sling], characters: [Orrin]}
      - {name: Housecarl, count: 4, training: Good, equipment: [sword, mail]}
      - {name: Spearman, count: 4, equipment: [spear, javelin, shield]}
      - {name: Archer, count: 3, equipment: [bow]}
      - {name: Herb-wife, type: medic, equipment: [knife]}
  - name: Goblins
    units:
      - {name: Chief, type: commander, training: Great, equipment: [great axe, mail]}
      - {name: Goblin, count: 8, scale: -1, equipment: [sword, mail]}
      - {name: Sneak, count: 4, scale: -1, equipment: [bow]}
      - {name: Wolf, type: creature, count: 3, training: Good, movement: Good, equipment: [jaws]}
      # Its Scale comes from the size of the toy, against a human figure of 30 mm.
      - {name: Ogre, type: creature, count: 2, training: Good, size: 45mm, equipment: [club, shield]}

neutrals:
  - {name: Troll, type: creature, training: Good, scale: 2, equipment: [claws], at: "50,45"}
  - {name: Sheep, type: cannon fodder, count: 3, scale: -1, at: "86,40"}
