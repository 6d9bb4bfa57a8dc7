# with: no-shuffle
format: 1
variant: ours
of: parlour
phases:
  turn:
    - perform: draw
steps:
  turn/ask:
    optional: true
