format: 1
variant: ours
of: parlour
table:
  target: 0
