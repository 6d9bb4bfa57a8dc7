format: 1
variant: ours
of: parlour
triggers:
  bonus:
    after: paly
    do:
      - set: me.points += 5
