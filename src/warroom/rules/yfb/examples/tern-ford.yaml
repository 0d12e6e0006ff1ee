# Two armies mustered from their units. Neither sees more of the other than rough bands.
rules: yfb
name: The crossing at Tern Ford
notes: The Margrave's host must cross before the rains. The fen clans have had a week to prepare.

sides:
  - name: The Margrave's Host
    officers: [80, 55, 45, 30]      # Battle skills, highest rank first; they give Strategy
    units:
      # quality gives Might, spirit gives Magic
      - {name: Shire levy, troops: 300, quality: poor, spirit: poor, morale: poor}
      - {name: Halberdiers, troops: 250, quality: good, spirit: normal, morale: good}
      - name: Household lances
        troops: 100
        quality: very good
        spirit: good
        morale: very good
        characters: [Dame Orrel]
      - {name: Chaplains, troops: 20, quality: poor, spirit: good, priests: true}

  - name: The Fen Clans
    officers: [90, 70, 50]
    circumstances: [ground scouted]
    guardian_spirits: 1             # a point of Magic each
    units:
      - {name: Clan spears, troops: 400, quality: average, spirit: normal, morale: good}
      - {name: Eel hunters, troops: 150, quality: good, spirit: normal, morale: good}
      - {name: Reed witches, troops: 15, quality: poor, spirit: excellent, priests: true}
