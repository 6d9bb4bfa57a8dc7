format: 1
variant: ours
of: parlour
rules:
  wild(card): card.rank == 2 && card.suit == hearts
