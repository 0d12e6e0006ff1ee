campaign: The relief of Stonehithe
notes: >
  Stonehithe is invested, with bread for twelve days. The army that could save it is still two halves,
  far apart, and neither is a match for the besiegers alone.
rules: fudge
days: 24
map:
  rows: |
    MM^^..ttT..^^MM^..t.....
    M^^....tt...^^^...tt..,.
    ^^..,....,...^...,tT....
    ^.....%%..........t...^^
    ..,..%%%..tt..,......^^M
    .......%..tTt....^^...^^
    ~~..,......tt...^^M^....
    ~~~......,.....,.^^..,..
    ~~~~~..,......t.........
    ~~~~~~~~...~~.ttT..,....
  roads:
    - [D7, E7, F7, G8, H7, I8, J7, K8, L8, M9, N8, O8, P8, Q9, R8, S9, T8, U9, V8, W9]
    - [D7, D6, D5, D4, E4, F3, G3, H3, I4, J3, K4, L3, M4, N4, O4, P3, Q3, R2, S2, T1, U2, V1]
  rivers:
    - [L1, K2, J2, J3, I4, I5, I6, I7, I8, I9, H9, H10]
places:
  - {name: Stonehithe, at: D7, walls: 14, food: 12, worth: 5, held_by: The Crown, port: yes}
  - {name: Northam, at: V1, held_by: The Crown}
  - {name: Sedge, at: W9, held_by: The Crown}
  - {name: Corrie, at: C3, walls: 8, worth: 2, held_by: The Rebels}
  - {name: Tollbridge, at: I8, held_by: The Rebels}
factions:
  - name: The Crown
    armies:
      - name: The Garrison
        at: Stonehithe
        food: 0
        orders: hold
        general: {name: Castellan Ivo, skill: Good}
        regiments:
          - name: Wall Guard
            troops: 700
            quality: Good
      - name: The Northern Muster
        at: Northam
        food: 14
        general: {name: Lady Isaude, skill: Good}
        regiments:
          - {name: Northam Foot, troops: 1500}
          - {name: Northam Bows, troops: 400, kind: archers}
      - name: The Southern Muster
        at: Sedge
        food: 14
        regiments:
          - {name: Sedge Foot, troops: 1200}
          - name: Knights
            troops: 250
            kind: horse
            quality: Good
            characters:
              - {name: Isolt, skills: {lance: Great, command: Good}, toughness: Good}
  - name: The Rebels
    armies:
      - name: The Besiegers
        at: Stonehithe
        wagons: yes
        food: 25
        orders: {besiege: Stonehithe}
        general: {name: Earl Hamon, skill: Fair}
        regiments:
          - {name: Hill Foot, troops: 2600}
          - {name: Miners, troops: 200, kind: engines}
      - name: The Screen
        at: Tollbridge
        regiments: [{name: Border Horse, troops: 400, kind: horse}]
