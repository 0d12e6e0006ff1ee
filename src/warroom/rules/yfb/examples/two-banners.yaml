# The smallest game: equal armies with their totals stated, open pools, and no spells.
rules: yfb
name: Two banners
notes: Two heirs, one crown, and armies that learned their trade on the same drill field.

options:
  intelligence: open      # pools are public, and bids are shown after each round
  spells: false

sides:
  - name: The White Hart
    might: 6
    magic: 6
    morale: 5+            # a + is half a point
    strategy: 10

  - name: The Black Boar
    might: 6
    magic: 6
    morale: 5+
    strategy: 10
