format: 1
variant: ours
of: parlour
steps:
  game/deal hand_size:
    deal: base / 2
