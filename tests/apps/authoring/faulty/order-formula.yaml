# with: double-points
format: 1
variant: ours
of: parlour
rules:
  worth(card): base - 1
