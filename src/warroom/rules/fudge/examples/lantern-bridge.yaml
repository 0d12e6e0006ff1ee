# Player characters who attempt exploits. Without them the town is likely to fall.
rules: fudge
name: The Lantern Bridge
notes: The Duke's lancers are a day early. The watch must hold the bridge, and four travellers owe the town a favour.

options:
  deadly: no                  # only the GM makes a character dead

sides:
  - name: The Town Watch
    troops: 900
    training: Fair
    leader: {name: Captain Aldis, tactics: Fair}
    characters:
      - name: Brannoc
        skills: {sword: Great, oratory: Fair}   # a level,
        toughness: Good
      - name: Isolt
        skills: {bow: +7, stealth: +4}          # a d20 bonus
      - name: Father Corvin
        skills: {sermon: 80%, staff: 40%}       # or a percentage
        toughness: Mediocre
      - name: Melle
        skills: {sorcery: Good}
        health: hurt          # unhurt, hurt, badly hurt, down, captured or dead
      - Wren                  # a bare name: nothing is rolled for her

  - name: The Duke's Lancers
    troops: 1400
    training: Fair
    morale_bonus: +1
    leader: {name: Marshal Karsk, tactics: Fair}
