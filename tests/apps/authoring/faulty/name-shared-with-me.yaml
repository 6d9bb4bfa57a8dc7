format: 1
variant: ours
of: parlour
moves:
  draw:
    if: not empty(me.stock)
