format: 1
variant: ours
of: parlour
triggers:
  bonus:
    after: play
    when: card.rank == K
    do:
      - set: me.points += 5
