"""Learning to play any ruleset by self-play, from one seat's view alone.

Start at `training`, which improves a `policy` round by round. `self_play` plays its games, which `games` runs, and
`regression` and `critic` learn from them. `player` chooses a move by the network, from the `features` of a choice:
the seat's view (`observation`), each move's choices (`cells`, `relations`), and the ruleset's own formulas (`terms`).
`trials` and `survey` get to know a game first. This package may import all that `_ai` may, but not `_ai.bots`.
"""
