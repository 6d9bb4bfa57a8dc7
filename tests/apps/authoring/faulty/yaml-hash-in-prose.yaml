format: 1
variant: ours
of: parlour
about: House rule #2 makes twos wild.
rules:
  wild(card): card.rank == 2
