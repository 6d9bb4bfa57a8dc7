"""Computer players, and the exact solver and the learner behind the best of them. None knows any particular game.

Start at `bots/__init__.py`, which makes a bot from its name. `bots` may import `solver` and `learning`, but not
the reverse. All may import `_wasm`, `_compiler`, `_syntax`, `_runtime`, `plugin` and `_base`.
"""
