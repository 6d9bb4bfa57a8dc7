format: 1
variant: ours
of: parlour
examples:
  a short game:
    options: {traget: 5}
    expect: not over
