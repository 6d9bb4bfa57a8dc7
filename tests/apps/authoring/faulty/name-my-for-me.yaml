format: 1
variant: ours
of: parlour
moves:
  draw:
    if: my.points < 10
