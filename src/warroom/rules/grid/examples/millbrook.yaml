# Twelve units a side on squares, drawn up and ready to fight.
rules: grid
name: The mill at Harrow Brook
notes: Two barons claim one mill. Whoever holds it at nightfall keeps it.

options:
  numbers_steady: yes     # a house rule: a unit at half strength or more is hard to rout

map:
  layout: squares         # or hexes
  rows: |                 # . open  + road  ; rough  = shallows  T woods  B buildings  ^ hills
    ..........+.............
    .TT.......+.......^^^...
    TTT.......+......^^^^...
    .T........+.......^^....
    ..........+.............
    .....;;...+.............
    .....;;;..+..........TT.
    ..........+.........TTT.
    ..........+BB........T..
    ~~~==.....+B............
    ...===....++......===...
    ...........+.......==~~~
    ..T........+............
    .TTT.......+....;;;.....
    .TT........+.....;;.....
    ...........+............
    ....^^.....+..........T.
    ...^^^^....+.........TTT
    ...^^^.....+.........TT.
    ...........+............

objectives:               # they decide a battle that lasts until the turn limit
  - {name: the mill, at: L10}

sides:
  - name: Aldermoor
    edge: south           # where its fleeing units are lost
    general: {name: Baron Corvane, command: 4, rides_with: Household}
    units:                # `type` names a line of the stock list; any figure may be overridden
      - {name: Household, type: heavy foot, at: M17, characters: [Tamsin Rook]}
      - {name: Guild Foot, type: heavy foot, at: L17}
      - {name: Moor Spears, type: spearmen, strength: 300, at: J17}    # three units, abreast
      - {name: Tenants, type: levy, strength: 200, at: O17}
      - {name: Foresters, type: archers, strength: 200, at: F17}
      - {name: Arbalests, type: crossbowmen, at: Q17}
      - {name: Lancers, type: heavy horse, strength: 80, at: S17, leader: Dame Ilvane}
      - {name: Outriders, type: light horse, strength: 70, at: C16}

  - name: Thornwick
    edge: north
    general: {name: Baroness Ketterly, command: 4, rides_with: Ironcoats}
    units:
      - {name: Ironcoats, type: heavy foot, strength: 200, at: L4}
      - {name: Town Pikes, type: pikemen, strength: 200, at: O4}
      - name: Free Company          # a unit of your own gives its figures outright
        strength: 100
        attack: 2
        dexterity: 1
        command: 3
        move: 6
        armour: 2
        shield: 1
        weapon: {damage: d8, reach: 1}
        at: M4
      - {name: Cottars, type: levy, strength: 200, at: J4}
      - {name: Bowmen, type: archers, strength: 200, at: S4}
      - {name: Shepherds, type: slingers, at: H4}
      - {name: Knights, type: heavy horse, strength: 80, at: F4}
      - {name: Hobelars, type: light horse, strength: 70, at: V5}
