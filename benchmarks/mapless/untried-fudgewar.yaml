rules: fudgewar
name: The Pumping Station
options: {genre: science fiction, turns: 12}
table:
  terrain:
    - {kind: building, rectangle: ["21,16", "27,20"]}
    - {kind: ruins, circle: "12,11", radius: 3}
    - {kind: ruins, circle: "36,25", radius: 3}
    - {kind: woods, circle: "37,11", radius: 3.5}
    - {kind: woods, circle: "11,25", radius: 3.5}
    - {kind: wall, rectangle: ["20,9", "28,9.5"]}
    - {kind: wall, rectangle: ["20,26.5", "28,27"]}
sides:
  - name: Red
    units:
      - {name: Marshal, type: commander, training: Great, equipment: [laser pistol, mesh suit]}
      - {name: Trooper, count: 4, equipment: [laser rifle, mesh suit]}
      - {name: Burner, count: 3, equipment: [plasma gun, mesh suit]}
      - {name: Duellist, count: 3, training: Good, equipment: [energy blade, powered armour]}
  - name: Blue
    units:
      - {name: Marshal, type: commander, training: Great, equipment: [laser pistol, mesh suit]}
      - {name: Trooper, count: 4, equipment: [laser rifle, mesh suit]}
      - {name: Burner, count: 3, equipment: [plasma gun, mesh suit]}
      - {name: Duellist, count: 3, training: Good, equipment: [energy blade, powered armour]}
