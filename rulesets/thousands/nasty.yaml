format: 1
variant: nasty
of: thousands
title: Nasty
about: You may place your card in a rival's row.
moves:
  place:
    about: Put the turned card in one of your rows, or in a rival's, as in `place 2 tens`.
    choose:
      row: {one_of: base + flat(others.rows)}

bots:
  sensible:
    place: {if: row in rows}

examples:
  a six for the rival's hundreds:
    players: 2
    stacks: [[M6]]
    play: [place 2 hundreds]
    expect: me.score == 600
