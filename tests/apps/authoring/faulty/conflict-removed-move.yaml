# with: no-draw
format: 1
variant: ours
of: parlour
moves:
  draw:
    limit: once per game
