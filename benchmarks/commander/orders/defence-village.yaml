rules: orders
name: The village
table:
  terrain:
    - {kind: building, rectangle: ["28,32", "33,36"]}
    - {kind: hedges, rectangle: ["36,32", "43,34"]}
    - {kind: woods, circle: "14,24", radius: 5}
    - {kind: marsh, circle: "58,26", radius: 5}
objectives: [{name: The well, at: "35,35", points: 150}]
sides:
  - name: Red
    characters: [{type: lord, intelligence: 4, attacks: 2, at: "35,40"}]
    units:
      - {type: archers, at: "24,34"}
      - {type: spearmen, at: "30.5,33"}
      - {type: heavy foot, at: "35.25,33"}
      - {type: spearmen, at: "40,33"}
      - {type: light horse, at: "48,37"}
  - name: Blue
    characters: [{type: lord, intelligence: 5, attacks: 2}, {type: hero, intelligence: 4, attacks: 2}]
    units: [light horse, archers, reavers, reavers, heavy foot, spearmen, knights]
