format: 1
variant: lucky-play
of: parlour
triggers:
  lucky:
    after: play
    do:
      - set: me.points += 1
