format: 1
variant: ours
of: parlour
rules:
  wild(card): the card is a two
