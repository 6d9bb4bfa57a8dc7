format: 1
variant: ours
of: parlour
rules:
  wild(card): card.rank == 2
options:
  target: 50
rules:
  long-hand: len(me.hand) > 7
