format: 1
variant: ours
of: parlour
about: Note: twos are wild.
rules:
  wild(card): card.rank == 2
