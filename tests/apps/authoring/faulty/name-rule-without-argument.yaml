format: 1
variant: ours
of: parlour
moves:
  play:
    if: not wild
