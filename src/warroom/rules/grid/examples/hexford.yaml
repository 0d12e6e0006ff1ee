# Hexes, a river, magic and a giant. The players deploy their own units.
rules: grid
name: The giant at Sallow Fords
notes: The hill clans have brought a giant to the fords. The Queen has sent a wizard.

options:
  numbers_steady: yes     # a house rule: a unit at half strength or more is hard to rout

map:
  layout: hexes           # flat-topped, so units can face north and south
  rows: |
    ..TT..........^^^...
    .TTT...........^^...
    ....................
    ....................
    ........;;..........
    ..^^....;;;.....TT..
    ..^^............TT..
    ~~.....mm...........
    .~~~====~~~...mm....
    ........~~~=====~~~~
    ....................
    ...TT.......BB......
    ...TT.......B...^^..
    ................^^..
    ....................
    ....................
    ....;;...........T..
    ....;;..........TTT.
  legend:                 # terrain of your own, or a stock kind with changes
    m: {name: marsh, look: marsh, cost: 3}

objectives:
  - {name: west ford, at: F9}
  - {name: east ford, at: N10}

sides:
  - name: Queen's Muster
    colour: purple
    emblem: crown
    zone: C15:R18         # where units without `at` are deployed
    general: {name: Marshal Oyelle, command: 4}
    units:
      - {name: Royal Guard, type: heavy foot, armour: {head: 1, body: 3}}     # parts are added up
      - {name: Shire Spears, type: spearmen, strength: 400}
      - {name: Crossbows, type: crossbowmen}
      - {name: Squires, type: light horse, strength: 80, ac: 13}              # or armour class
      - {name: Wizard's Circle, type: mage, characters: [Ossian Vell]}        # 12d6 becomes d12
      - name: Adventurers                                                     # members are averaged
        type: heavy foot
        move: 6
        leader: Captain Brakka
        talents: [swift attack]
        characters: [Captain Brakka, Pell]
        members:
          - {name: Captain Brakka, attack: 8, command: 6}
          - {name: Pell, attack: 6, dexterity: 5, armour: 1}
          - {count: 58, attack: 4}

  - name: Hill Clans
    colour: brown
    emblem: wolf
    zone: C1:R4
    general: {name: Old Maugrim, command: 4}
    units:
      - {name: Hearth Guard, type: spearmen, attack: 2}
      - {name: Wolfskins, type: berserkers, strength: 200}
      - {name: Clansfolk, type: levy, strength: 200}
      - {name: Herders, type: slingers}
      - {name: Pony Bows, type: horse archers, strength: 80}
      - {name: Ogres, type: ogres}
      - {name: Grandfather Scree, type: giant}    # a single attacker: 10d6 becomes d10, past armour
