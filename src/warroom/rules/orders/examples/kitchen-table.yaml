# For real miniatures. With no `table`, warroom draws the tokens, runs the tests and the fights
# and tracks the stands, and asks you who is in range and in contact.
rules: orders
name: A raid on Sallow Green
notes: Set the armies up 30 inches apart on your own table, and keep a tape measure to hand.

options:
  measure: inches         # or centimetres, for the distances that you are asked about
  turns: 4

objectives:
  - {name: The granary, points: 100}

sides:
  - name: Sallow Green
    characters:
      - {name: Reeve Hollis, type: lord, intelligence: 3, attacks: 1}
    units:
      - {type: spearmen}
      - {type: levy, stands: 4}
      - {type: archers}
      - {type: light horse}

  - name: Fen Raiders
    characters:
      - {name: Mudfoot, type: hero, intelligence: 4, attacks: 3, general: true, joins: Reavers}
      - {name: The Heron, type: wizard, intelligence: 3, attacks: 0}
    units:
      - {type: reavers}
      - {type: goblins}
      - {type: trolls, stands: 2}
