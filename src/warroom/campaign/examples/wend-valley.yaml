campaign: The raid on Wend Valley
notes: >
  A short invasion, for one evening. Karsk has come over the pass with more spears than the valley
  can gather in one place, and has twenty days before the snow closes it behind him.
rules: fudge
days: 20
map:
  km: 20
  rows: |
    TTt..,..^^MMM
    Tt....,..^^MM
    t..,.....t^^M
    ..,...%%..t^^
    ~.....%...,.^
    ~~..tt......^
    ~~.,tTt..^^MM
    ~~~..tt.^^MMM
  roads:
    - [B4, C4, D4, E4, F3, G3, H3, I4, J4, K5, L5, M5]
    - [E4, E5, D5, D6, D7]
    - [G3, G2, F1]
  rivers:
    - [I1, H1, H2, G3, G4, F4, F5, E6, D6, C6, B6]
places:
  - {name: Wendmouth, at: B4, walls: 10, food: 12, worth: 3, held_by: The Valley, port: yes}
  - {name: Otterbridge, at: G3, worth: 2, held_by: The Valley}
  - {name: Ferrow, at: F1, held_by: The Valley}
  - {name: Saltby, at: D7, held_by: The Valley, port: yes}
  - {name: Rookpass, at: M5, walls: 8, food: 15, worth: 2, held_by: The Hill Clans}
factions:
  - name: The Valley
    armies:
      - name: The Reeve's Muster
        at: Wendmouth
        general: {name: Reeve Aldith, skill: Good}
        regiments:
          - name: Town Spears
            troops: 900
            kind: pikes
            characters:
              - {name: Brannoc, skills: {sword: Great, oratory: Fair}, toughness: Good}
          - name: Fowlers
            troops: 350
            kind: archers
            characters:
              - {name: Wren, skills: {bow: Great, stealth: Good}}
      - name: Ferrow Levy
        at: Ferrow
        regiments: [{name: Farmhands, troops: 700, quality: Mediocre}]
      - name: Bridge Riders
        at: Otterbridge
        regiments: [{name: Riders, troops: 200, kind: horse}]
  - name: The Hill Clans
    armies:
      - name: Karsk's Host
        at: Rookpass
        food: 12
        general: {name: Karsk, skill: Fair}
        regiments:
          - {name: Clansmen, troops: 1700}
          - {name: Slingers, troops: 300, kind: archers, armour: none}
      - name: The Outriders
        at: L5
        regiments: [{name: Pony Riders, troops: 300, kind: horse}]
