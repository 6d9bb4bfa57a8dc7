format: 1
variant: three-games
of: any
series:
  times: 3
