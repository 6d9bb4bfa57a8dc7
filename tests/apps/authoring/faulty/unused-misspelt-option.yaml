format: 1
variant: ours
of: parlour
options:
  traget: 50
