# The command system alone, for a group that has its own rules for moving and fighting. warroom
# keeps the bag, the orders and the tests, and asks how each volley and combat ended.
rules: orders
name: Orders for any game
notes: A unit needs only a name and an Intelligence. Give it a `range` if it can shoot.

options:
  fighting: no
  turns: 3

sides:
  - name: Highland Clans
    characters:
      - {name: The Chief, type: lord, intelligence: 4}
    units:
      - {name: Household, intelligence: 4}
      - {name: Clansmen, intelligence: 3, stands: 4}
      - {name: Stalkers, intelligence: 4, stands: 2, range: 12}

  - name: Hill Giants
    characters:
      - {name: Grandmother Crag, type: hero, intelligence: 3, general: true}
      - {name: The Stone Singer, type: wizard, intelligence: 4}
    units:
      - {name: Giants, intelligence: 1, stands: 2, stupid: yes}
      - {name: Rock Throwers, intelligence: 2, stands: 2, range: 18, stupid: yes}
      - {name: Thralls, intelligence: 2, stands: 4}
