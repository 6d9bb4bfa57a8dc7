variant: ours
of: parlour
options:
  target: 50
