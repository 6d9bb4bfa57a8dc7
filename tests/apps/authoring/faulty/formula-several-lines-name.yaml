format: 1
variant: ours
of: parlour
rules:
  worth(card): >
    50 if card.rank == A
    else 10 if card.rnak in [J, Q, K]
    else card.value
