format: 1
variant: muggins
of: cribbage
about: Count your own hand. Your opponent may take any points that you miss.
table:
  claimed: 0
steps:
  show/run:
    - ask: me
      moves:
        claim:
          about: Say what the cards are worth. You peg that, but never more than they are worth.
          choose:
            points_claimed: {one_of: 0 to 29}
          do:
            - set: claimed = min(points_claimed, worth(cards))
    - run: peg(claimed, what)
    - ask: others
      race: true
      optional: true
      moves:
        muggins:
          about: Peg any points that were missed.
          do:
            - run: peg(worth(cards) - claimed, 'muggins')
