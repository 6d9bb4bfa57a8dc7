format: 1
variant: ours
of: parlour
moves:
  draw:
    if: base and not empty(stok)
