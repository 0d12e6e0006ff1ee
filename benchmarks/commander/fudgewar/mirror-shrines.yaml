rules: fudgewar
name: The Three Shrines
notes: Two like warbands of twelve figures contest three shrines.
options: {genre: fantasy, turns: 10}
victory: objectives
objectives:
  - {name: West Shrine, at: "8,18"}
  - {name: High Shrine, at: "20,18"}
  - {name: East Shrine, at: "32,18"}
table:
  width: 40
  depth: 36
  terrain:
    - {kind: ruins, circle: "20,18", radius: 2.5}
    - {kind: woods, circle: "13,11", radius: 3}
    - {kind: woods, circle: "27,25", radius: 3}
    - {kind: hedge, rectangle: ["27,12", "35,12.5"]}
    - {kind: hedge, rectangle: ["5,23.5", "13,24"]}
sides:
  - name: Red
    units:
      - {name: Lord, type: commander, training: Great, equipment: [sword, mail], at: "20,1"}
      - {name: Guard, count: 4, training: Good, equipment: [sword, mail], at: "20,4"}
      - {name: Spearman, count: 4, equipment: [spear, shield], at: "9,4"}
      - {name: Archer, count: 3, equipment: [bow, shield], at: "30,4"}
  - name: Blue
    units:
      - {name: Lord, type: commander, training: Great, equipment: [sword, mail], at: "20,35"}
      - {name: Guard, count: 4, training: Good, equipment: [sword, mail], at: "20,32"}
      - {name: Spearman, count: 4, equipment: [spear, shield], at: "31,32"}
      - {name: Archer, count: 3, equipment: [bow, shield], at: "10,32"}
