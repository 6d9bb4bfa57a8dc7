format: 1
variant: ours
of: parlour
rule:
  wild(card): card.rank == 2
