format: 1
game: ours
players: 2-4
table:
  stock: {pile: normal}
phases:
  game:
    - shuffle: stock
