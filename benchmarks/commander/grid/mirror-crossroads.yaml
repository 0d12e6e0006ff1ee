rules: grid
name: The crossroads
options: {turn_limit: 12, numbers_steady: yes}
map: {layout: hexes, generate: {seed: 12, width: 19, height: 17}}
objectives: [{name: the crossroads, at: J9}]
sides:
  - {name: Red, general: 3, units: &army [heavy foot, spearmen, berserkers, levy, crossbowmen, light horse]}
  - {name: Blue, general: 3, units: *army}
