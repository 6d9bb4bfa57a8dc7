format: 1
variant: ours
of: parlour
moves:
  draw:
    if: size(me.hand) < 7
