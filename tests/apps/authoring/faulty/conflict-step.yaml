# with: no-shuffle
format: 1
variant: ours
of: parlour
steps:
  game/shuffle:
    if: target > 10
