format: 1
variant: ours
of: parlour
rules:
  wlid(card): card.rank == 2
