format: 1
variant: ours
of: any
triggers:
  cheer:
    after: game
    do:
      - say: Well played, {winers}.
