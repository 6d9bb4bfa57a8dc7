format: 1
variant: ours
of: parlour
triggers:
  bonus:
    after: play
    do:
      - set: me.points + 5
