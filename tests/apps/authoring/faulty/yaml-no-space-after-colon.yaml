format: 1
variant: ours
of: parlour
options:
  target:50
  hand_size: 7
