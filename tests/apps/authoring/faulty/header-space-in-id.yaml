format: 1
variant: our rules
of: parlour
