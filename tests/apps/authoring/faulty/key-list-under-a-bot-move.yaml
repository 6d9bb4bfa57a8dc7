format: 1
variant: ours
of: parlour
bots:
  sensible:
    play:
      - {if: wild(card), best: 1}
      - {best: card.value}
