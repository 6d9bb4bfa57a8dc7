format: 1
variant: ours
of: parlour
triggers:
  bonus:
    after: play
    if: card.rank == K
