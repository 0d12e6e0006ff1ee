# A siege. Each day both sides give orders unseen, and the orders stand until they are changed.
rules: yfb
name: The siege of Highmere
notes: The king's army is a month away. The granary was half empty when the gates closed.

siege:
  garrison: Highmere
  cpd: 15                 # the walls take half its square in damage, and add it against ladders
  forage: 3               # the difficulty of foraging; only the GM sees it
  relief: 30              # the garrison wins if it lasts out this day

sides:
  - name: The Free Companies
    officers: [75, 60, 40]
    stores: 50            # a point of Might eats a food point a day
    engines: 1            # added to each day's damage to the walls
    spells: [Iron Chant, Groaning Earth, Weevils]
    units:
      - {name: Sellswords, troops: 400, quality: good, spirit: poor, morale: good}
      - {name: Camp followers, troops: 300, quality: poor, morale: poor}
      - {name: Arbalests, troops: 150, quality: average, arm: missile}
      - {name: Hedge wizards, troops: 20, quality: poor, spirit: good, priests: true}

  - name: Highmere
    officers: [90, 65, 50, 35]
    stores: 110
    produces: 2           # goats, gardens and a good well
    spells: [Stout Hearts, Clinging Fog, Iron Chant]
    units:
      - name: Castle guard
        troops: 225
        quality: very good
        spirit: normal
        morale: very good
        characters: [Warden Ysolt]
      - {name: Town bowmen, troops: 250, quality: average, spirit: normal, arm: missile}
