# with: long-game
format: 1
variant: ours
of: parlour
options:
  target: 15
