format: 1
variant: ours
of: parlour
about: "Twos are wild.
rules:
  wild(card): card.rank == 2
