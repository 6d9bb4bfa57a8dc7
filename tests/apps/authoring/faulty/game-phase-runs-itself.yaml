format: 1
game: ours
players: 2-4
phases:
  game:
    - say: Hello.
    - run: game
