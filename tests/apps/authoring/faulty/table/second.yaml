format: 1
variant: second
of: parlour
after: [ours]
options:
  hand_size: 4
