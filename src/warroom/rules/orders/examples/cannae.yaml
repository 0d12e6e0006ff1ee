# A double envelopment, under the shipped field rules and three house rules of its own.
rules: orders
name: Cannae, 216 BC
notes: >-
  Rome has packed its legions deep, to break a thin centre by weight. Hannibal means that centre to
  bend but hold, while his horse sweeps both wings and his Africans turn in on the flanks.

house_rules:
  - field rules           # height, flank and rear, ramparts, the general's fall and a wavering army
  - {name: Hannibal is with us, for: centre, when: [general near], add: {morale: 3}}
  - {name: No room to fight, for: legion, when: [flanked], add: {attack: -1}}
  - {name: Hasdrubal's charge, for: heavy horse, when: [charging, against cavalry], add: {damage: 2}}

options:
  break_at: 70            # the loss of both wings does not end it

table:
  width: 60
  depth: 44
  terrain:
    - {kind: water, name: The Aufidus, outline: ["0,0", "4,0", "5,10", "3,22", "5,34", "4,44", "0,44"]}
    - {kind: hill, name: The hill of Cannae, outline: ["44,36", "48,31", "55,30", "60,32", "60,44", "46,44"]}
    - {kind: building, name: Citadel, rectangle: ["53,38", "58,42"]}
    - {kind: wall, name: Roman camp, outline: ["44,0", "45,0", "45,4", "56,4", "56,0", "57,0", "57,5", "44,5"]}

sides:
  - name: Carthage
    colour: purple
    plan:                 # how a bot commands this side
      - {name: Centre, units: [Spaniards, Gauls, Celtiberians], posture: hold}
      - {name: Africans, units: [Left Africans, Right Africans], posture: reserve, until: contact}
      - {name: Horse, units: [Gallic horse, Numidians], posture: reserve, until: turn 2}
    characters:
      - {name: Hannibal, type: lord, intelligence: 6, attacks: 2, at: "30,36"}
      - {name: Hasdrubal, type: hero, intelligence: 5, attacks: 2, joins: Gallic horse}
      - {name: Maharbal, type: hero, intelligence: 4, attacks: 1, joins: Numidians}
    units:
      - {name: Gallic horse, type: knights, tags: [heavy horse], at: "9,34"}
      - {name: Left Africans, type: heavy foot, stands: 4, at: "17,35", facing: 30}
      - {name: Spaniards, type: spearmen, tags: [centre], at: "25,33"}
      - {name: Gauls, type: reavers, attacks: 3, tags: [centre], at: "30,31.5"}
      - {name: Celtiberians, type: spearmen, tags: [centre], at: "35,33"}
      - {name: Right Africans, type: heavy foot, stands: 4, at: "43,35", facing: 330}
      - {name: Numidians, type: light horse, intelligence: 4, attacks: 3, at: "51,33"}

  - name: Rome
    colour: red
    plan: attack
    temper: bold
    characters:
      - {name: Varro, type: lord, intelligence: 4, attacks: 1, at: "30,3"}
      - {name: Paullus, type: hero, intelligence: 3, attacks: 2, at: "20,6"}
    units:
      - {name: Roman horse, type: light horse, stands: 2, at: "10,9"}
      - {name: Hastati, type: spearmen, stands: 4, intelligence: 4, save: 5+, tags: [legion], at: "23.7,10"}
      - {name: Hastati, type: spearmen, stands: 4, intelligence: 4, save: 5+, tags: [legion], at: "30,10"}
      - {name: Hastati, type: spearmen, stands: 4, intelligence: 4, save: 5+, tags: [legion], at: "36.3,10"}
      - {name: Principes, type: spearmen, stands: 4, intelligence: 4, save: 5+, tags: [legion], at: "26.85,7.5"}
      - {name: Principes, type: spearmen, stands: 4, intelligence: 4, save: 5+, tags: [legion], at: "33.15,7.5"}
      - {name: Triarii, type: heavy foot, stands: 2, tags: [legion], at: "30,5"}
      - {name: Allied horse, type: light horse, at: "50,9"}
