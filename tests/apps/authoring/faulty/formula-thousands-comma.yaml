format: 1
variant: ours
of: parlour
moves:
  draw:
    if: me.points < 1,000
