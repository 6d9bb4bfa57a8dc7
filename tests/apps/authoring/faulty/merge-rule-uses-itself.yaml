format: 1
variant: ours
of: parlour
rules:
  worth(card): worth(card) + 1
