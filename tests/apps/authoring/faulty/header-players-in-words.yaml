format: 1
variant: ours
of: parlour
players: two to four
