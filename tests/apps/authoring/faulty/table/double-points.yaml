format: 1
variant: double-points
of: parlour
rules:
  worth(card): base * 2
