rules: grid
name: A hundred units a side
map: {generate: {seed: 13, width: 70, height: 28}}
sides:
  - name: Red
    general: 4
    units: &army
      - {type: heavy foot, strength: 2000}
      - {type: spearmen, strength: 3000}
      - {type: levy, strength: 2000}
      - {type: archers, strength: 2000}
      - {type: light horse, strength: 1000}
  - {name: Blue, general: 4, units: *army}
