"""The table in a terminal: a client of `_match`.

`host` passes typed lines to the runner, for a pipe (`piped`) or for people at a keyboard (`full_screen`), and `draw`
turns the runner's screens into lines.
"""
