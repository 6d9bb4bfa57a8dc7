"""Loading a game by name, and starting it: the front door of the compiler.

Start with `game.py`, which has the public `load` and `Game`. `recipe.py` finds the files that some names mean, and
`compiled.py` takes them through parsing, merging, checking and code generation.

It may import the rest of `_compiler`, and `_syntax`, `_runtime`, `plugin` and `_base`.
"""
