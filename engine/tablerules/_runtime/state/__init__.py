"""A game in play: the engine's immutable `Position`, and the public `State` that wraps one.

Start with `position.py`, through which moves are listed, made and sampled. `move_parser` finds the move that was typed,
with `respelling` for loose spellings. `moments` finds what is worth seeing inside a move, from a `retake` of it. It may
import `plugin`, `_base`, and all of `_runtime` but `plugin_host`.
"""
