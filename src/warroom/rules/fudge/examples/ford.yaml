# A first battle: two armies, a few modifiers, and nothing but Morale to lose.
rules: fudge
name: The ford at Teasel Water
notes: The Margrave means to cross before the autumn floods. The reeves mean to stop him.

options:
  leadership: compared    # the better leader gives +1; or `rated`, to add each leader's Tactics
  criticals: true         # a roll of +4 raises Morale; one of -4 lowers Fighting Ability

sides:
  - name: Margrave's Host
    troops: 6000          # only needed with `casualties: true`
    training: Good        # Terrible, Poor, Mediocre, Fair, Good, Great, Superb or Legendary
    leader: {name: Margrave Odrec, tactics: Fair}
    modifiers:            # any name, and the levels that it adds to Fighting Ability
      more cavalry: +1
      wading the river: -2

  - name: River Reeves
    troops: 3500
    training: Mediocre
    morale_bonus: +1      # their homes are behind them
    leader: {name: Reeve Ysanne, tactics: Good}
    modifiers:
      stakes on the bank: +1
    characters: [Tamsin Rook, Brother Hale]   # player characters, to credit with deeds
