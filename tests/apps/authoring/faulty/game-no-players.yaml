format: 1
game: ours
phases:
  game:
    - say: Hello.
