"""The table in a terminal.

`screen` is what to show, as plain data; `looks`, `story` and `menu` fill it from what a seat knows, and `draw` turns
it into lines. `host` runs a game, for a pipe (`piped`) or for people at a keyboard (`live`).
"""
