format: 1
variant: exact
of: farkle
about: You must bank exactly the target. Farkle's own strategy knows nothing of that, and stalls just short.
triggers:
  too_far:
    about: If your stake would take you past {target}, you lose it and your turn ends.
    after: keep
    if: me.banked + stake > target
    do:
      - end: turn
