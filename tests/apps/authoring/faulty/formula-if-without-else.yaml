format: 1
variant: ours
of: parlour
rules:
  worth(card): 50 if card.rank == A
