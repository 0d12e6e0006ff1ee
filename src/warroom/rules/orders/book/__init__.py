"""The rules. `turn` is the order of play, `command/` is the source's, and `house/` is ours.

The source's heading     File
(opening) the draw       command/bag
Issuing Orders           command/orders
Order Test               command/orders
Multiple Unit Orders     command/brigades
Characters               command/orders; their ranges and orders are in ../scenario/options
Enemy Close              command/enemy_close; fighting without orders is in `turn`

`decisions` says which orders are legal, `questions` what else is asked, and `facts` what is told.
"""
