campaign: The war of three crowns
notes: >
  Valmark and Orrel have sworn to break Sarn together. Sarn is the strongest of the three, and hopes
  that an oath between kings will not last the summer.
rules: fudge
days: 90
map:
  rows: |
    ~~~..tTTt..^^MMM^^..,.
    ~~...ttT...,^^MM^..t..
    ~...,.t......^^^..tTt.
    ~..,......,...^...tt..
    ~~.....^^.......,.....
    ~~~...^^^..%%.......::
    ~~...t.^..%%%..,...:::
    ~...tTt....%.......^::
    ~..,.tt..,......t.^^^:
    ~~.......,....ttTt.^..
    ~~~~..,.......tTTt....
    ~~~~~~...,.....tt..,..
    ~~~~~~~~~..~~.......^^
    ~~~~~~~~~~~~~~~..~~~^M
  roads:
    - [C3, D3, E4, F4, G4, H4, I5, J4, K5, L4, M5, N5, O6, P5, Q5, R4, S5, T4]
    - [C3, C4, C5, D5, D6, D7, D8, D9, E10, F10, G11, H11, I12, J11, K12]
    - [K12, L11, M11, M10, N9, O9, O8, O7, O6]
    - [O9, P8, Q8, R8]
  rivers:
    - [M2, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13]
  magic_roads:
    - [K12, K11, K10, K9, J8, J7, J6, J5, J4]
places:
  - {name: Kingshold, at: C3, walls: 12, food: 25, worth: 3, recruits: 300, held_by: Valmark, port: yes}
  - {name: Thornby, at: H4, held_by: Valmark}
  - {name: Eastwatch, at: J4, walls: 8, food: 12, worth: 2, held_by: Valmark}
  - {name: Tidegate, at: K12, walls: 12, food: 25, worth: 3, recruits: 300, held_by: Orrel, port: yes}
  - {name: Gullhaven, at: D9, worth: 2, held_by: Orrel, port: yes}
  - {name: Withy, at: J9, held_by: Orrel}
  - {name: Dunmar, at: T4, walls: 13, food: 25, worth: 3, recruits: 300, held_by: Sarn}
  - {name: Highmere, at: O6, walls: 10, food: 12, worth: 2, held_by: Sarn}
  - {name: Cinderwell, at: R8, held_by: Sarn}
  - {name: Marl Cross, at: O9}
factions:
  - name: Valmark
    allies: [Orrel]
    armies:
      - name: The King's Host
        at: Kingshold
        general: {name: King Oswin, skill: Good}
        regiments:
          - {name: Shire Levy, troops: 1800}
          - {name: Longbows, troops: 600, kind: archers, quality: Good}
          - name: Lancers
            troops: 300
            kind: horse
            quality: Good
            characters:
              - {name: Brannoc, skills: {lance: Great, oratory: Fair}, toughness: Good}
      - name: The Watch
        at: Eastwatch
        regiments: [{name: Watchmen, troops: 500}]
  - name: Sarn
    armies:
      - name: The Iron Host
        at: Dunmar
        general: {name: Marshal Dreva, skill: Good}
        regiments:
          - {name: Iron Foot, troops: 2200, armour: heavy}
          - {name: Crossbows, troops: 600, kind: archers}
          - {name: Steppe Horse, troops: 500, kind: horse archers}
      - name: The Wardens
        at: Highmere
        regiments: [{name: Wardens, troops: 900, quality: Good}]
  - name: Orrel
    betrays: {ally: Valmark, day: 25}
    armies:
      - name: The Queen's Array
        at: Tidegate
        general: {name: Queen Melle, skill: Great}
        regiments:
          - {name: Harbour Pikes, troops: 1600, kind: pikes}
          - {name: Marines, troops: 500, quality: Good}
          - {name: Tidecallers, troops: 60, kind: mages, worth: 5}
      - name: The Coast Guard
        at: Gullhaven
        regiments: [{name: Coast Guard, troops: 600}]
