# A ridge held against horse, with field rules and three house rules of its own.
rules: grid
name: Hastings, 1066
notes: >-
  King Harold's foot stand close along the ridge, across the road to London. Duke William must
  break them by nightfall with bow, spear and horse. A fighter stands for about seven men, and
  the numbers are a guess.

options:
  numbers_steady: yes
  turn_limit: 16          # nightfall

house_rules:
  - field rules           # height, flanks, ramparts, the general's fall and a wavering army
  - {name: Dane axes, for: housecarls, when: [in melee, against cavalry], add: {damage: 2}}
  - {name: Blown horses, when: [mounted, charging, lower], add: {attack: -2}}
  - {name: Dropping shot, for: Normans, when: [shooting, from turn 8], add: {damage: 2}}

map:
  legend:
    m: {name: marsh, look: marsh, cost: 3}
  rows: |
    TTTT......+.....TTTT
    TTT.......+......TTT
    TTT..^^^^^^^^^^..TTT
    TTTT^^^^^^^^^^^^TTTT
    TTTT^^^^^^^^^^^^TTTT
    TT........+.......TT
    m.........+........T
    mm........+.........
    mmm.^.....+........m
    mm........+.......mm
    m.........+......mmm
    ..........+.......mm
    ..........+.........
    ..........+.........
    T.........+........T
    TT........+.......TT

objectives:
  - {name: the standard, at: K4, held_by: English}

sides:
  - name: English
    edge: north
    general: {name: King Harold, command: 4, rides_with: Royal Housecarls}
    units:
      - {name: Royal Housecarls, type: heavy foot, at: K4, tags: housecarls}
      - {name: Housecarls, type: heavy foot, strength: 400, at: J5, tags: housecarls}
      - {name: Thegns, type: spearmen, strength: 200, at: H5}
      - {name: Men of Kent, type: spearmen, strength: 200, at: M5}
      - {name: East Fyrd, type: levy, strength: 200, at: O5}
      - {name: West Fyrd, type: levy, strength: 200, at: F5}

  - name: Normans
    edge: south
    general: {name: Duke William, command: 5, rides_with: Duke's Knights}
    units:
      - {name: Duke's Knights, type: heavy horse, strength: 80, at: K15}
      - {name: Norman Knights, type: heavy horse, strength: 80, at: J15}
      - {name: Breton Horse, type: light horse, strength: 80, at: F15}
      - {name: French Knights, type: heavy horse, strength: 70, at: O15}
      - {name: Norman Foot, type: heavy foot, strength: 200, at: K14}
      - {name: Breton Foot, type: spearmen, at: G14}
      - {name: Flemish Foot, type: spearmen, at: N14}
      - {name: Archers, type: archers, strength: 200, at: I13}
