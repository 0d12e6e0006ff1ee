rules: fudgewar
name: The Toy Box War
notes: >-
  For real miniatures on a real table or floor: plastic soldiers against a robot and its pet
  dinosaur. Move your own figures, and say how far a shot is when asked. Kill the enemy's commander.

# There is no `table`, so there is no map. The books, dice and chances are kept all the same.
options:
  genre: any
  costing: summed             # averaged costs would make the dinosaur cheaper for being big
  measure: inches             # or centimetres
  human_size: 2               # a plastic soldier is two inches tall, and that is Scale 0
victory: commander

sides:
  - name: Army Men
    mines: [{type: mine}]     # note on paper where it is
    units:
      - {name: Major, type: commander, training: Great, equipment: [submachine gun, radio]}
      - {name: Rifleman, count: 5, equipment: [rifle, grenade, helmet]}
      - {name: Bazooka Man, count: 2, equipment: [rocket launcher, pistol], hidden: yes}
      - {name: Jeep, type: vehicle, size: 4.5, capacity: 4, equipment: [machine gun]}
      - {name: Driver, type: driver}
      - {name: Stretcher Bearer, type: medic}
  - name: Tin Legion
    units:
      - {name: Robot King, type: commander, training: Great, size: 4, equipment: [plasma gun, mail]}
      - {name: Dinosaur, type: creature, training: Good, size: 7, equipment: [jaws]}
      - {name: Tin Soldier, count: 6, equipment: [laser rifle, mesh suit]}
