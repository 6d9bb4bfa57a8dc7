format: 1
variant: ours
of: parlour
triggers:
  cheer:
    after: play
    do:
      - say: "{me} now has {me.pints} points."
