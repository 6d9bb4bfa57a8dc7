format: 1
variant: ours
of: parlour
players: 6-2
