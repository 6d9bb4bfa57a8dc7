format: 1
game: ours
players: 2-4
phases:
  game:
    - turns: turn
      rounds: 3
  turn:
    - ask: me
moves:
  knock:
    during: trun
    do:
      - end: game
