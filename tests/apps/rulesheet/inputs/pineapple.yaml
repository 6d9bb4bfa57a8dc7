format: 1
variant: pineapple
of: texas-holdem
about: You are dealt three cards, and discard one before the flop.
table:
  muck: {pile: empty}
rules:
  hole_cards: 3
triggers:
  throw_one:
    about: After the first round of betting, each player discards a card.
    after: round/run betting
    if: len(still_in) > 1
    do:
      - each:
          - ask: me
            moves:
              discard:
                about: Throw away one of your three cards.
                choose:
                  card: {one_of: me.hand}
                do:
                  - move: card
                    to: muck
