format: 1
variant: ours
of: parlour
steps:
  game/deal:
    deal: 7
