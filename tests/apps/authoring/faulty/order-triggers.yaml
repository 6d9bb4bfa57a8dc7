# with: lucky-play
format: 1
variant: ours
of: parlour
triggers:
  back_to_nothing:
    after: play
    if: me.points == 13
    do:
      - set: me.points = 0
