format: 1
variant: no-draw
of: parlour
moves:
  draw: remove
