format: 1
variant: ours
of: parlour
table:
  kitty: {pile: empty}
triggers:
  prize:
    after: play
    do:
      - move: top(kitty)
        to: me.hand
