format: 1
variant: ours
of: parlour
titel: Our rules
rules:
  wild(card): card.rank == 2 or card.suit == heart
moves:
  draw:
    limit: once
    do:
      - base
      - shufle: stock
      - set: me.pionts -= 1
  play:
    fi: not empty(stock)
steps:
  game/trns: {rounds: 5}
