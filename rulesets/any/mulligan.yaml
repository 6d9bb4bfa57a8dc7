format: 1
variant: mulligan
of: any
title: Mulligan
about: Once a game, throw your last roll again.
moves:
  mulligan:
    about: Throw the dice that you have just rolled again.
    limit: once per game
    do:
      - redo: step
triggers:
  second_chance:
    about: Straight after you roll, if you still have your mulligan, you may use it.
    after: "*/roll"
    if: can(mulligan)
    do:
      - ask: me
        moves: [mulligan]
        optional: true

layout:
  mulligan: {button: Take a mulligan, log: takes a mulligan}

examples:
  a 1 is thrown again:
    game: pig
    rolls: [1, 5, 1]
    play:
      - roll
      - mulligan
      - expect: stake == 5
      - roll
    expect: me.seat == 2
