format: 1
variant: finish-straight
of: farkle
about: With five of a straight, you may roll the odd die once to finish it.
rules:
  nearly_straight:
    is: len(dice) == 6 and len(distinct(dice)) == 5
    about: The six dice must show five different faces.
moves:
  chase:
    about: Roll the odd die once more. If it makes the straight you score 1500, and if not you farkle.
    during: keeping
    if: nearly_straight
    do:
      - roll: dice
        except: distinct(dice)
      - if: longest_run(dice) == 6
        then:
          - perform: keep
            with: {kept: dice}
        else: farkle
