# A storming of walls: terrain with a `defence`, which field rules give to whoever holds it.
rules: grid
name: The storming of Saltgate
notes: >-
  The engines have opened one breach, and a relief is a day away. The League must carry the
  market square today, by the ladders, the gate or the rubble.

options:
  numbers_steady: yes
  turn_limit: 18

house_rules:
  - field rules
  - {name: Ladders, for: ladders, when: [attacking, against defences], add: {attack: 1}}
  - {name: Battlements, when: [shot at, in wall], multiply: {casualties: half}}
  - {name: Nowhere to run, for: Saltgate, add: {morale: 2}}

map:
  legend:
    w: {name: wall, look: wall, cost: 3, cover: yes, raised: yes, defence: 3}
    g: {name: gate, look: building, cost: 2, cover: yes, defence: 2}
    b: {name: breach, look: rough, cost: 2, defence: 1}
  rows: |
    ~~~.BB..+..BB.B~~~
    ~~~.B...+...B..~~~
    ~~~...+++++....~~~
    ~~~BB...+...BB.~~~
    ~~~.....+......~~~
    ~~~X....+.....X~~~
    ~~~XwwwwgwwbwwX~~~
    ~~......+..;;...~~
    ~.......+........~
    ........+.........
    ........+.........
    ..T.....+.........
    .TT.....+......T..
    ........+.....TT..
    ........+.........

objectives:
  - {name: the market, at: I3, held_by: Saltgate}

sides:
  - name: Saltgate
    edge: north
    general: {name: Provost Ansgard, command: 4, rides_with: Provost's Guard}
    units:
      - {name: Provost's Guard, type: heavy foot, strength: 80, at: L7}
      - {name: Gate Watch, type: spearmen, strength: 80, at: I7}
      - {name: Salters, type: spearmen, strength: 80, at: G7}
      - {name: Dockers, type: levy, at: N7}
      - {name: West Bows, type: crossbowmen, strength: 60, at: F7}
      - {name: East Bows, type: crossbowmen, strength: 60, at: K7}

  - name: The League
    edge: south
    general: {name: Marshal Teyne, command: 4, rides_with: Marshal's Men}
    units:
      - {name: Marshal's Men, type: heavy foot, at: L14}
      - {name: Forlorn Hope, type: berserkers, strength: 80, at: L13}
      - {name: Ram Crew, type: spearmen, at: I13}
      - {name: Ladder Parties, type: spearmen, strength: 200, at: G13, tags: ladders}
      - {name: Sailors, type: levy, at: N13, tags: ladders}
      - {name: Longbows, type: archers, strength: 200, at: J12}
