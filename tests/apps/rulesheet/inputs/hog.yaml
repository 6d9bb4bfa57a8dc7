format: 1
variant: hog
of: pig
about: Choose how many dice, and roll them all at once. Any 1 scores nothing.
table:
  dice: {dice: 10d6}
moves:
  roll: remove
  hold: remove
  throw:
    about: Roll as many dice as you like, up to ten. Bank their total, unless any shows a 1.
    during: turn
    choose:
      number: {one_of: 1 to 10}
    do:
      - roll: dice
        count: number
      - set: me.banked += sum(dice)
        if: 1 not in dice
      - end: turn
