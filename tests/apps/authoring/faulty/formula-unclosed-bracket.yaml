format: 1
variant: ours
of: parlour
rules:
  long-hand: len(me.hand > 7
