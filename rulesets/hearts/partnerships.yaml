format: 1
variant: partnerships
of: hearts
title: Partnerships
about: Those who sit opposite add their scores and win together. A side shoots the moon between them.
rules:
  partner: me.left.left
  shot_the_moon: penalty + partner.penalty == 26
score: base + partner.points

examples:
  partners share a score:
    given: {me.points: 7, me.left.left.points: 5}
    expect: "players.score == [12, 0, 12, 0]"
