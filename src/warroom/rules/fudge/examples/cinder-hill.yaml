# Armies that any rule set can field. Try: warroom odds cinder-hill --rules grid
rules: fudge                  # the default; --rules chooses another
name: The stand on Cinder Hill
notes: The ogres of the Scaur have found a dragon to follow. The shires hold the last hill before the harvest.

field:                        # left out, open ground
  ground: hills               # open, hills, woods, marsh, river or village
  held_by: The Shires         # add `walls: 10` for a siege

sides:
  - name: The Shires
    army:                     # or a file: `army: shires.yaml`, `army: shires.xlsx`
      general: {name: Reeve Maud, skill: Good}
      stores: 12              # days of food, which count in a siege
      regiments:
        - {name: Hayward Levy, troops: 700, quality: Mediocre}
        - {name: Town Pikes, troops: 300, kind: pikes}
        - {name: Foresters, troops: 250, kind: archers, quality: Good, armour: none}
        - name: Hearth Riders
          troops: 120
          kind: horse         # foot, pikes, archers, horse, horse archers, mages, monsters or engines
          quality: Great      # Terrible, Poor, Mediocre, Fair, Good, Great or Superb
          armour: heavy       # none, light or heavy
          characters: [Tamsin Rook]

  - name: The Scaur
    army:
      general: {name: Grandmother Flint, skill: Great}
      regiments:
        - {name: Hill Raiders, troops: 1000}
        - {name: Slingers, troops: 200, kind: archers, quality: Mediocre, armour: none}
        - {name: Ogres, troops: 50, hp: 60}   # hit points in your own game, where a soldier has 11
        - {name: Old Smoulder, troops: 1, kind: monsters, worth: 200, flies: yes, fearsome: yes}
