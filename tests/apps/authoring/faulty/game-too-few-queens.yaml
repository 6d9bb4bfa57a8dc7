format: 1
game: ours
players: 2-4
decks:
  pack:
    from: standard
    take_out: {Q: len(players) + 1}
table:
  stock: {pile: pack}
phases:
  game:
    - shuffle: stock
