format: 1
variant: ours
of: parlour
moves:
  draw:
    limit: once a game
