format: 1
variant: ours
of: parlour
triggers:
  fresh:
    after: play
    do:
      - shuffle: stock
        roll: die
