# A first battle, and a fair one: the same army on each side of an open table.
rules: orders
name: The quarrel at Evenfield
notes: Two cousins claim one barony, and each has raised exactly half of it.

table:                    # leave `table` out to play beside real miniatures
  measure: inches         # or centimetres
  width: 72
  depth: 48

sides:
  - name: House Alder     # the first side deploys along the bottom edge
    characters:
      - {name: Baroness Ilvane, type: lord, intelligence: 4, attacks: 2}   # the first lord is the general
      - {name: Sir Corrin, type: hero, intelligence: 3, attacks: 2}
    units:                # from left to right; neighbours of a kind start as a brigade
      - {type: light horse}
      - {type: archers}
      - {type: archers}
      - {type: spearmen}
      - {type: spearmen}
      - {type: heavy foot}
      - {type: levy}
      - {type: knights}

  - name: House Birch
    characters:
      - {name: Baron Maddoc, type: lord, intelligence: 4, attacks: 2}
      - {name: Dame Orla, type: hero, intelligence: 3, attacks: 2}
    units:
      - {type: light horse}
      - {type: archers}
      - {type: archers}
      - {type: spearmen}
      - {type: spearmen}
      - {type: heavy foot}
      - {type: levy}
      - {type: knights}
