format: 1
variant: ours
of: parlour
moves:
  play:
    if: me.points > 0
  draw:
    if: me.points > 0
