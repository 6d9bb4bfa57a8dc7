format: 1
variant: ours
of: parlour
options:
  target: 0
