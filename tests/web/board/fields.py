"""Small battles in which the next few moves are known."""

SQUARES = """
rules: grid
name: Squares
map:
  layout: squares
  rows: |
    ..............
    ..............
    ..............
    TTTTT.........
    ..............
    ..............
    ..............
    ..............
    ..............
    ..............
sides:
  - name: Red
    edge: south
    units:
      - {name: Pikes, type: spearmen, at: F10}
      - {name: Bows, type: archers, at: C9}
      - {name: Lancers, type: heavy horse, at: K8}
  - name: Blue
    edge: north
    units:
      - {name: Lurkers, type: levy, at: C2}
      - {name: Mob, type: levy, at: I2}
      - {name: Rabble, type: levy, at: K2}
"""
IN_LISTED_ORDER = (20, 15, 12, 3, 2, 1)
"""Initiative for SQUARES."""

UNDEPLOYED = """
rules: grid
name: Hexes
map:
  layout: "{layout}"
  rows: [".......", ".......", ".......", ".......", ".......", ".......", ".......", "......."]
sides:
  - name: Red
    edge: south
    units: [{{name: Pikes, type: spearmen}}, {{name: Bows, type: archers}}]
  - {{name: Blue, edge: north, units: [{{name: Mob, type: levy, at: D1}}]}}
"""

SKIRMISH = """
rules: fudgewar
name: Skirmish
options: {genre: modern}
table:
  width: 24
  depth: 24
  terrain: [{kind: woods, rectangle: ["18,1", "23,6"]}]
sides:
  - name: Red
    units: [{name: Rifleman, count: 3, equipment: [rifle], at: "8,20"}]
  - name: Blue
    units:
      - {name: Sentry, equipment: [pistol], at: "8,6"}
      - {name: Lurker, equipment: [rifle], hidden: yes, at: "21,3"}
"""

MINIATURES = """
rules: fudgewar
name: On the floor
options: {genre: modern}
sides:
  - {name: Red, units: [{name: Rifleman, equipment: [rifle]}]}
  - {name: Blue, units: [{name: Brute, equipment: [knife], count: 4}]}
"""

BRIGADE = """
rules: orders
name: Brigade
options: {stand_width: 1, stand_depth: 1}
table: {measure: inches, width: 36, depth: 30}
sides:
  - name: Red
    characters: [{name: Marshal, type: lord, intelligence: 4, at: "15,27"}]
    units:
      - {name: Left, type: spearmen, stands: 3, at: "12,22"}
      - {name: Right, type: spearmen, stands: 3, at: "15,22"}
  - name: Blue
    characters: [{name: Chief, type: lord, intelligence: 4, at: "30,2"}]
    units: [{name: Mob, type: levy, stands: 6, at: "13.5,9"}]
"""
