# with: long-game
format: 1
variant: ours
of: parlour
excludes: [long-game]
