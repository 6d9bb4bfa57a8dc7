format: 1
variant: ours
of: parlour
rules:
  wild(card):
    is: card.rank == 2
      or card.rank == 8
      or or card.rank == J
