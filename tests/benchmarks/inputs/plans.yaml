format: 1
variant: plans
of: realm
about: Two plain plans for the deck-builder, which has no strategy of its own, to measure other bots against.
bots:
  money:
    - buy: {if: card == Province}
    - buy: {if: card == Gold}
    - buy: {if: card == Silver}
    - pass: true
  smithy:
    - play: true
    - buy: {if: card == Province}
    - buy: {if: card == Gold}
    - buy: {if: "card == Smithy and count(owned, Smithy) < 1 + len(owned) // 18"}
    - buy: {if: card == Silver}
    - discard: {best: -sum(cards.coins)}
    - pass: true
