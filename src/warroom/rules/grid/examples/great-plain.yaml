# A hundred units a side on a generated map. Give standing orders, or hand units to the bot.
rules: grid
name: The day of ten thousand
notes: Two realms stake everything on one afternoon.

options:
  numbers_steady: yes     # a house rule: a unit at half strength or more is hard to rout
  army_breaks: 60         # per cent of its units fleeing or gone; the default is 67

map:
  generate: {seed: 12, width: 70, height: 28, woods: 5, hills: 5, rough: 3}

objectives:
  - {name: west cairn, at: R14}
  - {name: old gallows, at: AI14, points: 2}
  - {name: east cairn, at: BA15}

sides:
  - name: The League
    general: {name: Doge Ferrant, command: 4}
    units:                # each body is split into units of 100
      - {name: City Guard, type: heavy foot, strength: 1600}
      - {name: Guild Pikes, type: pikemen, strength: 2400}
      - {name: Militia, type: spearmen, strength: 2000}
      - {name: Dockers, type: levy, strength: 1000}
      - {name: Crossbows, type: crossbowmen, strength: 1400}
      - {name: Patricians, type: heavy horse, strength: 600}
      - {name: Scouts, type: light horse, strength: 1000}

  - name: The Marches
    general: {name: Queen Sunniva, command: 4}
    units:
      - {name: Huscarls, type: heavy foot, strength: 2300}
      - {name: Fyrd, type: spearmen, strength: 3000}
      - {name: Bearshirts, type: berserkers, strength: 800}
      - {name: Serfs, type: levy, strength: 700}
      - {name: Yeomen, type: archers, strength: 1400}
      - {name: Thanes, type: heavy horse, strength: 1000}
      - {name: Steppe Riders, type: horse archers, strength: 800}
