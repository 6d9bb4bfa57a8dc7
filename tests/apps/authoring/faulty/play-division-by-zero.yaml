format: 1
variant: ours
of: parlour
rules:
  worth(card): base / me.points
