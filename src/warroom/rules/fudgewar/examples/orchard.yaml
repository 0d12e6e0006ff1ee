rules: fudgewar
name: The Orchard at Vell
notes: >-
  Two patrols meet at a farm at dawn. Each has an officer, riflemen, a machine gun and a medic.
  Rout the enemy. A good first game.

options:
  genre: modern
points: 180                   # neither army may cost more

table:                        # in inches, measured from the top left corner
  width: 36
  depth: 30
  terrain:
    - {kind: road, rectangle: ["0,14", "36,16"]}
    - {kind: building, name: Farmhouse, rectangle: ["19,9.5", "23,13"]}
    - {kind: building, name: Barn, rectangle: ["13,17", "17,20.5"]}
    - {kind: woods, name: Orchard, outline: ["2,7", "8,6", "10,9", "9,13", "3,13"]}
    - {kind: woods, name: Copse, outline: ["34,23", "28,24", "26,21", "27,17", "33,17"]}
    - {kind: wall, rectangle: ["25,9", "33,9.5"]}
    - {kind: wall, rectangle: ["3,20.5", "11,21"]}
    - {kind: hedge, rectangle: ["11,8", "17,8.5"]}
    - {kind: hedge, rectangle: ["19,21.5", "25,22"]}

sides:
  - name: Grey Patrol         # no unit says `at`, so each side deploys along its own edge
    units:
      - {name: Lieutenant, type: commander, training: Great, offense: Good, equipment: [submachine gun]}
      - {name: Rifleman, count: 4, equipment: [rifle, grenade, flak vest]}
      - {name: Sergeant, squad: Rifleman, training: Good, leadership: yes, equipment: [rifle, flak vest]}
      - {name: Scout, count: 4, training: Good, movement: Good, equipment: [submachine gun, helmet]}
      - {name: Gunner, count: 2, equipment: [machine gun, flak vest]}
      - {name: Medic, type: medic, training: Good, equipment: [pistol, helmet]}
  - name: Green Patrol
    units:
      - {name: Captain, type: commander, training: Great, offense: Good, equipment: [submachine gun]}
      - {name: Rifleman, count: 4, equipment: [rifle, grenade, flak vest]}
      - {name: Sergeant, squad: Rifleman, training: Good, leadership: yes, equipment: [rifle, flak vest]}
      - {name: Partisan, count: 5, equipment: [rifle, helmet]}
      - {name: Gunner, count: 2, equipment: [machine gun, flak vest]}
      - {name: Medic, type: medic, training: Good, equipment: [pistol, helmet]}
