format: 1
variant: ours
of: parlour
triggers:
  catch_up:
    before: turn
    do:
      - repeat:
          - roll: die
        until: die == 7
