format: 1
variant: ours
of: parlour
moves:
  darw: remove
