format: 1
variant: ours
of: parlour
triggers:
  boast:
    after: draw
    do:
      - say: "{me} holds {sum(me.hand.value)} points."
