format: 1
variant: ours
of: parlour
steps:
  game/shuffle:
    - base
    - set: me.points = 5
