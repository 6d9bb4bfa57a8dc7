format: 1
variant: ours
of: parlour
table:
  dealer: none
