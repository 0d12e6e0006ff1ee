rules: fudgewar
name: Relay Nine
notes: >-
  A mining cartel's column must take or destroy the colony's relay bunker within sixteen turns.
  The colonists have had a night to prepare.

options:
  genre: science fiction
  costing: summed
  turns: 16
points: 1800
victory: base

equipment:                    # pieces of our own, beside the genre's list
  - {name: tank killer, kind: ranged, range: 14, damage: 8, uses: 4, cost: 50}
  - {name: breaching charge, kind: thrown, range: 3, damage: 12, blast: small, uses: 1, cost: 30}

table:
  width: 48
  depth: 36
  terrain:
    - {kind: road, outline: ["22,0", "26,0", "26,26", "22,26"]}
    - {kind: impassable, name: Mesa, outline: ["5,9", "11,8", "13,12", "10,15", "4,14"]}
    - {kind: blocking, outline: ["5,9", "11,8", "13,12", "10,15", "4,14"]}
    - {kind: building, name: Pump House, rectangle: ["29,14", "34,18"]}
    - {kind: ruins, name: Old Dome, circle: "39,22", radius: 3.5}
    - {kind: woods, name: Spore Trees, outline: ["6,21", "13,19", "16,23", "13,27", "7,26"]}
    - {kind: light cover, name: Craters, circle: "17,13", radius: 2.5}
    - {kind: difficult, name: Brine Flats, outline: ["36,6", "45,5", "46,12", "38,12"]}
    - {kind: wall, rectangle: ["15,27.5", "21,28"]}
    - {kind: wall, rectangle: ["27,27.5", "33,28"]}

sides:
  - name: Cartel
    units:
      - {name: Overseer, type: commander, training: Great, defense: Great, equipment: [laser rifle, comm link, powered armour], at: "20,2"}
      - {name: Grav Tank, type: vehicle, scale: 4, training: Great, offense: Good, defense: Great, capacity: 2, equipment: [rail cannon], at: "24,3"}
      - {name: Carrier, type: vehicle, scale: 2, training: Good, defense: Good, equipment: [plasma gun], at: "31,3"}
      - {name: Pilot, type: driver, count: 2}       # a driver with no place takes a free vehicle
      - {name: Breacher, count: 4, training: Good, defense: Good, equipment: [plasma gun, breaching charge, powered armour], inside: Carrier}
      - {name: Trooper, count: 7, equipment: [laser rifle, mesh suit], at: "13,3"}
      - {name: Fitter, type: mechanic, equipment: [laser pistol], at: "27,1.5"}
  - name: Colonists
    mines:                    # the Cartel is not shown these
      - {type: proximity mine, at: "24,19"}
      - {type: proximity mine, at: "19,21"}
    units:
      - {name: Relay Bunker, type: base, scale: 7, base: 4, training: Great, defense: Great, equipment: [plasma gun], at: "24,32"}
      - {name: Marshal, type: commander, training: Great, equipment: [laser rifle, comm link], inside: Relay Bunker}
      - {name: Engineer, type: mechanic, equipment: [laser pistol], inside: Relay Bunker}
      - {name: Militia, count: 5, equipment: [laser rifle, mesh suit], at: "18,29"}
      - {name: Miner, count: 4, equipment: [laser rifle, plasma grenade, mesh suit], at: "30,29"}
      - {name: Doctor, type: medic, equipment: [laser pistol], at: "28,33"}
      # The Cartel knows nothing of this squad until it fires, moves or is stumbled on.
      - {name: Hunter, count: 3, training: Good, equipment: [tank killer, laser rifle, mesh suit], hidden: yes, at: "39,22"}
