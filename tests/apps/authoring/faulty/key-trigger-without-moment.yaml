format: 1
variant: ours
of: parlour
triggers:
  bonus:
    do:
      - set: me.points += 5
