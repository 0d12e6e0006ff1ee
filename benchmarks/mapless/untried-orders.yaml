rules: orders
name: The tithe barn
table:
  terrain:
    - {kind: woods, circle: "14,26", radius: 4}
    - {kind: woods, circle: "58,22", radius: 4}
    - {kind: marsh, circle: "26,17", radius: 3}
    - {kind: marsh, circle: "46,31", radius: 3}
objectives: [{name: The tithe barn, at: "36,24", points: 50}]
sides:
  - name: Red
    characters: [{type: lord, intelligence: 4, attacks: 1}, {type: hero, intelligence: 3, attacks: 2}]
    units: [light horse, spearmen, levy, heavy foot, archers]
  - name: Blue
    characters: [{type: lord, intelligence: 4, attacks: 1}, {type: hero, intelligence: 3, attacks: 2}]
    units: [light horse, spearmen, levy, heavy foot, archers]
