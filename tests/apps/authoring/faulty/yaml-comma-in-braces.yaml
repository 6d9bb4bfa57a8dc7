format: 1
variant: ours
of: parlour
options:
  target: {default: 50, about: Points, before bonus.}
