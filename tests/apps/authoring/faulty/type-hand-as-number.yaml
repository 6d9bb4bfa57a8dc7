format: 1
variant: ours
of: parlour
moves:
  draw:
    if: me.hand < 7
