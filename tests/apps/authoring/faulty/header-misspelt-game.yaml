format: 1
variant: ours
of: parlor
options:
  target: 50
