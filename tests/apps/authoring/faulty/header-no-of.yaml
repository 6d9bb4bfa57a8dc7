format: 1
variant: ours
options:
  target: 50
