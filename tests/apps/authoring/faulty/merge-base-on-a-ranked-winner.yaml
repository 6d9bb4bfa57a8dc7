format: 1
variant: ours
of: parlour
winner:
  highest: base + len(me.hand)
