format: 1
variant: ours
of: parlour
moves:
  draw:
    if: me == 1
