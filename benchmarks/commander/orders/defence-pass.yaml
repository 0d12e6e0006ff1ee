rules: orders
name: The pass
options: {turns: 7}
table:
  terrain:
    - {kind: cliffs, outline: ["10,24", "22,23", "24,28", "12,30"]}
    - {kind: cliffs, outline: ["48,24", "60,23", "62,29", "49,29"]}
    - {kind: hill, rectangle: ["26,33", "46,40"]}
objectives: [{name: The cairn, at: "36,36", points: 150}]
sides:
  - name: Red
    characters: [{type: lord, intelligence: 4, attacks: 2, at: "36,41"}, {type: hero, at: "44,41"}]
    units:
      - {type: archers, at: "26,35"}
      - {type: spearmen, at: "31.25,35"}
      - {type: heavy foot, at: "36,35"}
      - {type: spearmen, at: "40.75,35"}
      - {type: archers, at: "46,35"}
      - {type: knights, at: "52,39"}
  - name: Blue
    characters: [{type: lord, intelligence: 5, attacks: 3}, {type: hero, intelligence: 4, attacks: 2}]
    units: [tusk riders, slingers, reavers, reavers, reavers, heavy foot, tusk riders]
