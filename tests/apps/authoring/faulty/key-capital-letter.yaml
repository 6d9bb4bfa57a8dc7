format: 1
variant: ours
of: parlour
Options:
  target: 50
