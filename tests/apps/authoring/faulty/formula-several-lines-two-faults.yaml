format: 1
variant: ours
of: parlour
moves:
  draw:
    if: |
      me.pionts < target
        and not empty(stok)
