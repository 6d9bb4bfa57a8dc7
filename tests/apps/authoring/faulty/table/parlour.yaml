format: 1
game: parlour
about: A sound game for the faulty variants to be variants of.
players: 2-4
options:
  target: {default: 30, min: 1}
  hand_size: 5
table:
  stock: {pile: standard}
  discards: {pile: empty, seen_by: all}
  die: {dice: d6}
player:
  hand: {pile: empty}
  points: 0
rules:
  wild(card): card.rank == 8
  worth(card): 20 if wild(card) else card.value
  long-hand: len(me.hand) > 5
phases:
  game:
    - shuffle: stock
    - deal: hand_size
      from: stock
      to: players.hand
    - deal: 1
      from: stock
      to: discards
    - turns: turn
      until: me.points >= target
      rounds: 10
  turn:
    - ask: me
moves:
  play:
    during: turn
    choose:
      card: {one_of: me.hand}
    do:
      - move: card
        to: discards
      - set: me.points += worth(card)
  draw:
    during: turn
    if: not long_hand
    do:
      - roll: die
      - deal: 2 if die == 6 else 1
        from: stock
        to: me.hand
score: me.points
winner: highest
