format: 1
variant: omaha
of: texas-holdem
title: Pot-limit Omaha
about: You get four cards, and must use exactly two of them with three from the board. You can raise by at most the pot.
rules:
  hole_cards: 4
  best_five:
    is: >-
      highest(ranking(five) for five in [two + three for two in subsets(me.hand) if len(two) == 2
      for three in subsets(board) if len(three) == 3])
    about: Your hand is the best made of exactly two of your cards and three of the board.
  largest_raise:
    is: min(base, max(price + full_raise, price + pot + sum(players.bet) + owed))
    about: You may raise by at most what the pot would hold once you had called.

bots:
  sensible:
    - raise: {if: "empty(board) and count(me.hand, A) >= 2", best: n}
    - call: empty(board) and owed <= 4 * big_blind and (sum(me.hand.value) >= 36 or runs(me.hand, 3))
    - raise: {if: "board and strength[0] >= max(5, poker_rank(board)[0] + 4)", best: n}
    - check: true
    - fold: (strength[0] < poker_rank(board)[0] + 2 and 3 * owed > pot) if board else owed >= big_blind
    - call: true
    - base

examples:
  one heart in the hand makes no flush:
    options: {chips: 6, deals: 1}
    stacks: [[AH, 9C, KC, 9D, QD, 3S, 7S, 4C, 2H, 5H, 8H, JH, 9S]]
    play: [all in, call]
    expect: "players.score == [0, 12]"
  a raise is limited to the pot:
    players: 3
    play:
      - refuse: raise 8
        because: from 4 to 7
      - refuse: all in
      - raise 7
