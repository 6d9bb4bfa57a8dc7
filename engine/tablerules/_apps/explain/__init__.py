"""Finding out, by playing, what a house rule really does: one short, real case of each way in which it changes a game.

Start at `search.explain`, which has bots play fast in the build of `scouting.py`, and hands the turns that look new to
`inspection.py`. That makes each again in full, through `recording.py`. `counterpart.py` carries a position over to the
game without a rule, so that `legality.py` and `effects.py` can compare the two there. `novelties.py`, `idleness.py`,
`dead_ends.py`, `endings.py` and `edges.py` look at the played game by itself, the last where `boundaries.py` tells it
to. `omissions.py` only reads the rules. What they all find is the plain data of `cases.py`, which
`telling.py` puts into words and `reports.py` lays out. It knows no game, and no terminal.
"""
