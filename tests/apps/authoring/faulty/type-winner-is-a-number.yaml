format: 1
variant: ours
of: parlour
winner: me.points
