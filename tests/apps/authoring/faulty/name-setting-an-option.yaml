format: 1
variant: ours
of: parlour
triggers:
  harder:
    after: play
    do:
      - set: target += 1
