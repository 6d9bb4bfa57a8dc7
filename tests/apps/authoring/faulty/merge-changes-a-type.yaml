format: 1
variant: ours
of: parlour
player:
  points: {pile: empty}
