format: 1
variant: ours
of: parlour
moves:
  draw:
    if: ! long_hand
