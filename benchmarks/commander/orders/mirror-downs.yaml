rules: orders
name: The downs
table:
  terrain:
    - {kind: hill, circle: "20,32", radius: 5}
    - {kind: hill, circle: "52,16", radius: 5}
    - {kind: woods, circle: "8,18", radius: 4}
    - {kind: woods, circle: "64,30", radius: 4}
sides:
  - name: Red
    characters: [{type: lord, intelligence: 5, attacks: 2}, {type: hero, intelligence: 4, attacks: 2}]
    units: [knights, spearmen, spearmen, heavy foot, archers, light horse]
  - name: Blue
    characters: [{type: lord, intelligence: 5, attacks: 2}, {type: hero, intelligence: 4, attacks: 2}]
    units: [knights, spearmen, spearmen, heavy foot, archers, light horse]
