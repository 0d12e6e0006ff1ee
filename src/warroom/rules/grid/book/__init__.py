"""The rules. The source has no numbered sections, so its topics are named here, in its order.

Units            `stats` (averages), `command` (leaders)
Facing and move  `movement`, `legality` (arcs), `targets`
Actions          `unit_action`, `legality`, and `turn` for the order of play
Casualties       `combat`, `exchange` (degrees and armour)
Special attacks  `exchange` and `morale` (break the line), `skirmish`
Strength         `combat` (the most casualties)
Morale           `morale`, `flight`, `pursuit`
Miscellany       `combat` (reloading), `command` (the general), `stats` (mages)
Not in it        `house`
"""
