"""The runtime library: all that a compiled ruleset calls, for cards, dice, turns, formulas and moves.

Most of it is plain functions that take the slots, `v`, and change them in place. They raise `PlayFault` in plain words,
and `spend` work where it can grow. Start with `program.py`, the loop that runs a game, and then `moves.py` and
`answers.py`. The traced build of a game records events, and the plain build, in which `v[EVENTS]` is None, does not.
`_wasm` translates this code to WebAssembly, so it keeps to a subset of Python. It may import `visibility`,
`arithmetic` and `model` from `_runtime`, and `plugin` and `_base`.
"""
