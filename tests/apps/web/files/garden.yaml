format: 1
game: garden
title: Garden <b>Party</b>
about: A game that the table has never seen. <img src=x onerror="document.title='broken'">
players: 2-4

decks:
  seeds:
    cards:
      Bean: {colour: green, value: 1, copies: 6}
      Poppy: {colour: red, value: 2, copies: 6}
      Sunflower: {colour: yellow, value: 3, copies: 6}

table:
  shed: {pile: seeds}
  weather: {dice: d8}
player:
  hand: {pile: empty}
  bed: {pile: empty, seen_by: all}
  water: {start: 0}
  wish: {start: 0}

phases:
  game:
    - shuffle: shed
    - {deal: 4, from: shed, to: players.hand}
    - {ask: players, sealed: true, moves: [wish]}
    - {turns: [ask: me], rounds: 2}
    - roll: weather
    - {ask: players, race: true, moves: [harvest]}

moves:
  wish:
    choose:
      drops: {one_of: 1 to 20}
    do:
      - set: me.wish = drops
  plant:
    during: game
    about: Plant one or two seeds. <script>alert(1)</script>
    choose:
      cards: {some_of: me.hand, at_least: 1, at_most: 2}
    do:
      - {move: cards, to: me.bed}
  harvest:
    do:
      - set: me.water += weather

score: sum(me.bed.value) + me.water + me.wish
winner: highest
