format: 1
variant: ours
of: parlour
rules:
  wroth(card): base * 2
