# with: three-games
format: 1
variant: ours
of: parlour
series:
  times: 5
