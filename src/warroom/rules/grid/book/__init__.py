"""The rules. The source has no headings, so docstrings cite its topics by these names.

Units            `stats` (averages), `command` (leaders)
Facing           `movement`, `legality` (arcs), `targets`
Actions          `unit_action`, `legality`, `combat` (what a charge or a stance is worth)
Casualties       `combat` (opposed rolls, armour, criticals, reach), `morale` (Numbers)
Special attacks  `combat` and `morale` (break the line), `skirmish`
Strength         `combat` (the most casualties)
Morale           `morale`, `flight`, `pursuit`
Miscellany       `combat` (reloading), `command` (the general), `stats` (mages)
Not in it        `turn` (the order of play and victory), `house`
"""
