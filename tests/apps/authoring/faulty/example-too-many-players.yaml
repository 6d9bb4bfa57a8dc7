format: 1
variant: ours
of: parlour
examples:
  a crowd:
    players: 9
    expect: not over
