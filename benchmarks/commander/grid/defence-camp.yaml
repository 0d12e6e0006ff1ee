# The defenders are still to deploy, and stand some way from what they hold.
rules: grid
name: The camp in the woods
options: {turn_limit: 12, numbers_steady: yes}
map: {generate: {seed: 21, width: 22, height: 18}}
objectives: [{name: the camp, at: C9, held_by: Escort}]
sides:
  - name: Escort
    edge: west
    general: 3
    units: [heavy foot, spearmen, spearmen, archers, archers, levy]
  - name: Pursuers
    general: 3
    units: [heavy foot, spearmen, pikemen, levy, archers, heavy horse]
