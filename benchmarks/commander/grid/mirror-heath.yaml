rules: grid
name: The heath
options: {turn_limit: 16}
house rules: [field rules]
map: {generate: {seed: 11, width: 20, height: 18}}
sides:
  - {name: Red, general: 3, units: &army [heavy foot, spearmen, pikemen, levy, archers, light horse, heavy horse]}
  - {name: Blue, general: 3, units: *army}
