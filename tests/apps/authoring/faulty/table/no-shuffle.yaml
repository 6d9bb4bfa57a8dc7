format: 1
variant: no-shuffle
of: parlour
steps:
  game/shuffle: []
