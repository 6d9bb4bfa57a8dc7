# with: no-draw
format: 1
variant: ours
of: parlour
triggers:
  pay:
    after: draw
    do:
      - set: me.points -= 1
