format: 1
variant: long-game
of: parlour
options:
  target: 60
