rules: fudgewar
name: The Walled Farm
notes: Seven soldiers must keep a farmyard from twelve for ten turns.
options: {genre: modern, turns: 10, hold_turns: 10}
victory: objectives
objectives: [{name: the farmyard, at: "20,8"}]
table:
  width: 40
  depth: 44
  terrain:
    - {kind: building, rectangle: ["17,1", "23,4"]}
    - {kind: wall, rectangle: ["16,10", "24,10.5"]}
    - {kind: hedge, rectangle: ["7,10", "14,10.5"]}
    - {kind: ruins, circle: "29,9", radius: 2.5}
    - {kind: woods, circle: "8,22", radius: 4}
    - {kind: building, rectangle: ["24,20", "29,24"]}
    - {kind: hedge, rectangle: ["14,26", "22,26.5"]}
    - {kind: woods, circle: "35,19", radius: 3}
sides:
  - name: Garrison
    units:
      - {name: Officer, type: commander, training: Great, equipment: [submachine gun], at: "20,6"}
      - {name: Rifleman, count: 3, equipment: [rifle, helmet], at: "20,9"}
      - {name: Sentry, count: 2, equipment: [submachine gun, helmet], at: "11,9"}
      - {name: Gunner, equipment: [machine gun, helmet], at: "29,9"}
  - name: Raiders
    units:
      - {name: Officer, type: commander, training: Great, equipment: [submachine gun], at: "20,43"}
      - {name: Rifleman, count: 4, equipment: [rifle, grenade, flak vest], at: "20,40"}
      - {name: Grenadier, count: 4, equipment: [rifle, grenade, flak vest], at: "9,40"}
      - {name: Scout, count: 3, training: Good, equipment: [submachine gun, flak vest], at: "32,40"}
