# A small ambush in centimetres, with every unit placed and two of them written out in full.
rules: orders
name: Ambush in Barrow Gap
notes: The pay chest is half-way through the gap when the mounds begin to open.

options:
  turns: 5
  stand_width: 4          # bare numbers are in the table's measure
  stand_depth: 2

table:
  measure: centimetres
  width: 120
  depth: 90
  terrain:
    - {kind: cliffs, outline: ["0,30", "22,34", "26,48", "18,58", "0,60"]}
    - {kind: woods, name: The thorns, circle: "100,46", radius: 11}
    - {kind: rough, name: The mounds, rectangle: ["44,8", "78,18"]}

objectives:
  - {name: Pay chest, at: "60,52", points: 80}

sides:
  - name: The Escort
    colour: red
    emblem: star
    characters:
      - {name: Serjeant Bram, type: hero, intelligence: 4, attacks: 2, general: true, at: "60,76"}
      - {name: Quill, type: wizard, intelligence: 3, attacks: 0, at: "50,76"}
    units:                # `at` is a unit's centre; these three touch, so they are a brigade
      - {name: Van, type: spearmen, at: "48,68"}
      - {name: Halberdiers, stands: 3, intelligence: 4, move: 20, attacks: 3, hits: 3, save: 5+, at: "60,68"}
      - {name: Rearguard, type: spearmen, at: "72,68"}
      - {name: Crossbows, stands: 2, intelligence: 3, move: 20, attacks: 1, range: 50, shots: 2, at: "88,72", facing: 345}

  - name: The Barrow Host
    colour: black
    emblem: skull
    characters:
      - {name: The Pale Thane, type: lord, intelligence: 5, attacks: 3, at: "60,14"}
    units:
      - {type: barrow guard, at: "54,22"}
      - {type: barrow guard, at: "66,22"}
      - {type: goblins, at: "34,20", facing: 165}
      - {type: slingers, at: "98,40", facing: 215}
      - {type: goblins, at: "86,22", facing: 195}
