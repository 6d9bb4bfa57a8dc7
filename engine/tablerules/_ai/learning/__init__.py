"""Learning to play any ruleset by self-play, from one seat's view alone.

`observation` turns a seat's view into numbers, with the help of `cells`. This package may import all that `_ai` may,
but not `_ai.bots`.
"""
