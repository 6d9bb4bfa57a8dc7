format: 1
variant: ours
of: parlour
needs: [second]
