rules: fudgewar
name: The Watch at the Ford
notes: Eleven must keep a beacon behind a stream from twelve for ten turns.
options: {genre: fantasy, turns: 10, hold_turns: 10}
victory: objectives
objectives: [{name: the beacon, at: "18,8"}]
table:
  width: 36
  depth: 40
  terrain:
    - {kind: water, rectangle: ["7,17", "15,19"]}
    - {kind: water, rectangle: ["21,17", "29,19"]}
    - {kind: difficult, rectangle: ["15,17", "21,19"]}
    - {kind: ruins, circle: "18,8", radius: 2.5}
    - {kind: woods, circle: "6,10", radius: 3}
    - {kind: hedge, rectangle: ["23,10", "30,10.5"]}
    - {kind: woods, circle: "28,26", radius: 3.5}
sides:
  - name: Watch
    units:
      - {name: Warden, type: commander, training: Great, equipment: [sword, mail], at: "18,5"}
      - {name: Guard, count: 4, equipment: [sword, mail], at: "18,9"}
      - {name: Spearman, count: 3, equipment: [spear, shield], at: "12,9"}
      - {name: Archer, count: 3, equipment: [bow, shield], at: "26,9"}
  - name: Reavers
    units:
      - {name: Chief, type: commander, training: Great, equipment: [great axe, mail], at: "18,39"}
      - {name: Axeman, count: 4, equipment: [great axe, mail], at: "18,36"}
      - {name: Swordsman, count: 4, equipment: [sword, shield], at: "8,36"}
      - {name: Crossbowman, count: 3, equipment: [crossbow, shield], at: "28,36"}
