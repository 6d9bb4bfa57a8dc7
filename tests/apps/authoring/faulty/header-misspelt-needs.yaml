format: 1
variant: ours
of: parlour
needs: [long-gmae]
