"""Computer players, and the exact solver behind the best of them. Neither knows any particular game.

Start at `bots/__init__.py`, which makes a bot from its name. `bots` may import `solver`, but not the reverse. Both may
import `_wasm`, `_compiler`, `_syntax`, `_runtime`, `plugin` and `_base`.
"""
