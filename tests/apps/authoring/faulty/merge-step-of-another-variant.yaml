# with: lucky-play
format: 1
variant: ours
of: parlour
steps:
  lucky/set: []
