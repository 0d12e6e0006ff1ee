rules: fudgewar
name: A Hundred a Side
options: {genre: modern}
table:
  width: 120
  depth: 44
  terrain:
    - {kind: woods, rectangle: ["6,12", "12,17"]}
    - {kind: woods, rectangle: ["108,27", "114,32"]}
    - {kind: hedge, rectangle: ["14,13", "21,13.5"]}
    - {kind: hedge, rectangle: ["99,30.5", "106,31"]}
    - {kind: building, rectangle: ["24,14", "29,18"]}
    - {kind: building, rectangle: ["91,26", "96,30"]}
    - {kind: wall, rectangle: ["32,12", "39,12.5"]}
    - {kind: wall, rectangle: ["81,31.5", "88,32"]}
    - {kind: woods, rectangle: ["42,12", "48,17"]}
    - {kind: woods, rectangle: ["72,27", "78,32"]}
    - {kind: hedge, rectangle: ["50,13", "57,13.5"]}
    - {kind: hedge, rectangle: ["63,30.5", "70,31"]}
    - {kind: building, rectangle: ["60,14", "65,18"]}
    - {kind: building, rectangle: ["55,26", "60,30"]}
    - {kind: wall, rectangle: ["68,12", "75,12.5"]}
    - {kind: wall, rectangle: ["45,31.5", "52,32"]}
    - {kind: woods, rectangle: ["78,12", "84,17"]}
    - {kind: woods, rectangle: ["36,27", "42,32"]}
    - {kind: hedge, rectangle: ["86,13", "93,13.5"]}
    - {kind: hedge, rectangle: ["27,30.5", "34,31"]}
    - {kind: building, rectangle: ["96,14", "101,18"]}
    - {kind: building, rectangle: ["19,26", "24,30"]}
    - {kind: wall, rectangle: ["104,12", "111,12.5"]}
    - {kind: wall, rectangle: ["9,31.5", "16,32"]}
sides:
  - name: Red
    units:
      - {name: Officer, type: commander, training: Great, equipment: [submachine gun, radio]}
      - {name: Squad 1, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 2, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 3, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 4, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 5, count: 9, equipment: [machine gun, flak vest]}
      - {name: Squad 6, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 7, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 8, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 9, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 10, count: 9, equipment: [machine gun, flak vest]}
      - {name: Squad 11, count: 9, equipment: [rifle, flak vest]}
  - name: Blue
    units:
      - {name: Officer, type: commander, training: Great, equipment: [submachine gun, radio]}
      - {name: Squad 1, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 2, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 3, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 4, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 5, count: 9, equipment: [machine gun, flak vest]}
      - {name: Squad 6, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 7, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 8, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 9, count: 9, equipment: [rifle, flak vest]}
      - {name: Squad 10, count: 9, equipment: [machine gun, flak vest]}
      - {name: Squad 11, count: 9, equipment: [rifle, flak vest]}
