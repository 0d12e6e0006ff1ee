rules: fudgewar
name: The Crossroads
notes: Twelve figures a side, on ground that is the same for both.
options: {genre: modern, turns: 14}
table:
  width: 40
  depth: 40
  terrain:
    - {kind: road, rectangle: ["0,19", "40,21"]}
    - {kind: building, rectangle: ["13,13", "18,17"]}
    - {kind: building, rectangle: ["22,23", "27,27"]}
    - {kind: woods, circle: "32,13", radius: 4}
    - {kind: woods, circle: "8,27", radius: 4}
    - {kind: wall, rectangle: ["3,12", "10,12.5"]}
    - {kind: wall, rectangle: ["30,27.5", "37,28"]}
    - {kind: hedge, rectangle: ["20,11", "26,11.5"]}
    - {kind: hedge, rectangle: ["14,28.5", "20,29"]}
sides:
  - name: Red
    units:
      - {name: Officer, type: commander, training: Great, equipment: [submachine gun], at: "18,2"}
      - {name: Rifleman, count: 4, equipment: [rifle, grenade, flak vest], at: "22,4"}
      - {name: Grenadier, count: 3, equipment: [rifle, grenade, helmet], at: "9,4"}
      - {name: Scout, count: 2, training: Good, equipment: [submachine gun, helmet], at: "32,4"}
      - {name: Gunner, count: 2, equipment: [machine gun, flak vest], at: "15,4"}
  - name: Blue
    units:
      - {name: Officer, type: commander, training: Great, equipment: [submachine gun], at: "22,38"}
      - {name: Rifleman, count: 4, equipment: [rifle, grenade, flak vest], at: "18,36"}
      - {name: Grenadier, count: 3, equipment: [rifle, grenade, helmet], at: "31,36"}
      - {name: Scout, count: 2, training: Good, equipment: [submachine gun, helmet], at: "8,36"}
      - {name: Gunner, count: 2, equipment: [machine gun, flak vest], at: "25,36"}
