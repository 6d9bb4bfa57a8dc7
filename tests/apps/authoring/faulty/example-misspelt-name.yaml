format: 1
variant: ours
of: parlour
examples:
  a draw adds a card:
    play: [draw]
    expect: len(me.right.hnad) >= 6
