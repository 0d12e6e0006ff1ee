# The two army lists, with wizards, stupid monsters, terrain and objectives.
rules: orders
name: The causeway at Withy Mere
notes: >-
  The Fen Horde has come out of the reeds for the harvest. The baronies mean to hold the mill
  and the causeway stone until it goes home.

options:
  turns: 6
  points: 750             # `warroom check` warns of an army that costs more

table:
  width: 72
  depth: 48
  terrain:
    - {kind: water, name: Withy Mere, outline: ["0,17", "7,16", "11,21", "10,28", "5,32", "0,31"]}
    - {kind: marsh, outline: ["11,21", "17,19", "19,25", "15,30", "10,28"]}
    - {kind: woods, name: Crow Wood, outline: ["58,12", "66,11", "70,16", "67,22", "60,20"]}
    - {kind: building, name: The mill, rectangle: ["49,27", "53,30"]}
    - {kind: hedges, rectangle: ["24,31", "33,34"]}
    - {kind: hill, name: Gallows Rise, circle: "41,15", radius: 3.5}

objectives:               # held by the only side with a unit within 3 inches at the end
  - {name: Mill yard, at: "51,24", points: 100}
  - {name: The stone, at: "27,24", points: 100}

sides:
  - name: The Free Baronies
    colour: blue
    emblem: tower
    characters:
      - {name: Marshal Edda Thorne, type: lord, intelligence: 4, attacks: 2}
      - {name: Captain Wick, type: hero, intelligence: 3, attacks: 2, joins: Lancers}
      - {name: Mother Sedge, type: wizard, intelligence: 3, attacks: 0}
    units:
      - {type: archers}
      - {type: archers}
      - {name: Mill Guard, type: spearmen, characters: [Tamsin Rook]}   # a player character
      - {type: spearmen}
      - {type: heavy foot}
      - {type: ballistas}
      - {name: Lancers, type: knights}
      - {type: light horse}

  - name: The Fen Horde
    colour: purple
    emblem: waves
    characters:
      - {name: The Bog King, type: lord, intelligence: 5, attacks: 3}
      - {name: Old Leech, type: wizard, intelligence: 3, attacks: 0}
      - {name: Snagtooth, type: hero, intelligence: 3, attacks: 2}
    units:
      - {type: newt riders}
      - {type: tusk riders}
      - {type: trolls}      # stupid: they never act or react without an order
      - {type: reavers}
      - {type: reavers}
      - {type: goblins}
      - {type: goblins}
      - {type: slingers}
      - {type: mire wyrm}
