format: 1
variant: ours
of: parlour
triggers:
  refill:
    after: play
    do:
      - deal: 1
      - from: stock
      - to: me.hand
