# A storming of walls: terrain with a `defence`, which field rules give to whoever holds it.
rules: grid
name: The storming of Saltgate
notes: >-
  The engines have opened one breach, and a relief is a day away. The League must carry the
  gate today, by ladder, ram or rubble.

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
    W: {name: high wall, look: wall, impassable: yes, screen: high}
    g: {name: gate, look: building, cost: 2, cover: yes, defence: 2}
    b: {name: breach, look: rough, cost: 2, defence: 1}
  rows: |
    ~~~.BB..+..BB.~~~~~
    ~~~.B...+...B.~~~~~
    ~~~...+++++...~~~~~
    ~~~BB...+...BB~~~~~
    ~~~.....+.....~~~~~
    ~~WWWwwwgwbwWWW~~~~
    ~~......+.;;...~~~~
    ~.......+.......~~~
    ........+..........
    ........+..........
    ..T.....+..........
    .TT.....+......T...
    ........+.....TT...
    ........+..........

objectives:
  - {name: the gatehouse, at: I5, held_by: Saltgate}

sides:
  - name: Saltgate
    edge: north
    general: {name: Provost Ansgard, command: 4, rides_with: Guard}
    units:
      - {name: Guard, type: heavy foot, at: K6}
      - {name: Gate Watch, type: spearmen, at: I6}
      - {name: Salters, type: spearmen, strength: 90, at: F6}
      - {name: Coopers, type: spearmen, strength: 90, at: H6}
      - {name: Dockers, type: levy, at: L6}
      - {name: West Bows, type: crossbowmen, strength: 70, at: G6}
      - {name: East Bows, type: crossbowmen, strength: 70, at: J6}

  - name: The League
    edge: south
    general: {name: Marshal Teyne, command: 4, rides_with: Marshal's Men}
    units:
      - {name: Marshal's Men, type: heavy foot, at: K13}
      - {name: Forlorn Hope, type: berserkers, strength: 80, at: K12}
      - {name: Ram Crew, type: spearmen, at: I12}
      - {name: Ladder Parties, type: spearmen, strength: 200, at: G12, tags: ladders}
      - {name: Sailors, type: levy, at: M12, tags: ladders}
      - {name: Longbows, type: archers, strength: 200, at: J11}
