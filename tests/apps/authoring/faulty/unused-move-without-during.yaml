format: 1
variant: ours
of: parlour
moves:
  knock:
    do:
      - end: game
