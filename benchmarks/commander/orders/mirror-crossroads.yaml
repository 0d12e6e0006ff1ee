rules: orders
name: The crossroads
table:
  width: 60
  terrain:
    - {kind: hedges, rectangle: ["12,28", "22,31"]}
    - {kind: hedges, rectangle: ["38,17", "48,20"]}
    - {kind: water, circle: "6,20", radius: 3}
    - {kind: water, circle: "54,28", radius: 3}
objectives: [{name: The crossroads, at: "30,24", points: 100}]
sides:
  - name: Red
    characters: [{type: lord, intelligence: 5, attacks: 2}, {type: wizard, intelligence: 3, attacks: 0}]
    units: [light horse, reavers, reavers, spearmen, rangers, tusk riders]
  - name: Blue
    characters: [{type: lord, intelligence: 5, attacks: 2}, {type: wizard, intelligence: 3, attacks: 0}]
    units: [light horse, reavers, reavers, spearmen, rangers, tusk riders]
