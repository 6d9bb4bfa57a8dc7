"""The table in a terminal: a client of `session`.

Start with `main_loop.play`, which picks one of the two subclasses of `host.TerminalClient`: `piped` for scripts and
dumb terminals, or `full_screen` for people at a keyboard. The first prints by `plain`. The second has `draw` turn
screens into styled lines, which `console` displays. `commands` has `help`, `undo` and the like.

It may import `session`, `authoring`, `rulesheet` and every package below `_apps`, but not `web` or `cli`.
"""
