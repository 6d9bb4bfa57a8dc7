format: 1
variant: ours
of: parlour
after: [long-gmae]
options:
  target: 50
