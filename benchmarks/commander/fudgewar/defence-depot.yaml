rules: fudgewar
name: The Fuel Depot
notes: A guard detail must keep its depot from a patrol with an armoured car for twelve turns.
options: {genre: modern, turns: 12}
victory: base
table:
  width: 44
  depth: 44
  terrain:
    - {kind: road, rectangle: ["21,9", "24,44"]}
    - {kind: wall, rectangle: ["13,11", "20,11.5"]}
    - {kind: wall, rectangle: ["25,11", "32,11.5"]}
    - {kind: building, rectangle: ["13,19", "18,23"]}
    - {kind: woods, circle: "33,21", radius: 4}
    - {kind: ruins, circle: "7,17", radius: 2.5}
    - {kind: hedge, rectangle: ["12,29", "20,29.5"]}
sides:
  - name: Guards
    units:
      - {name: Depot, type: base, scale: 7, base: 4, defense: Great, at: "22,6"}
      - {name: Officer, type: commander, training: Great, equipment: [pistol], at: "27,7"}
      - {name: Rifleman, count: 4, equipment: [rifle, flak vest], at: "16,10"}
      - {name: Sentry, count: 3, equipment: [submachine gun, flak vest], at: "28,10"}
      - {name: Gunner, equipment: [rocket launcher, pistol, helmet], at: "19,7"}
  - name: Patrol
    units:
      - {name: Officer, type: commander, training: Great, equipment: [submachine gun], at: "26,43"}
      - {name: Car, type: vehicle, scale: 2, training: Good, defense: Fair, equipment: [machine gun], at: "22,41"}
      - {name: Driver, type: driver}
      - {name: Rifleman, count: 5, equipment: [rifle, grenade, flak vest], at: "13,40"}
      - {name: Sapper, count: 4, equipment: [submachine gun, satchel charge, flak vest], at: "32,40"}
