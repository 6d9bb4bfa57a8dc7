format: 1
variant: ours
of: parlour
score: me.points - sum(me.hand)
