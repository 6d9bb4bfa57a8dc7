"""Everything that runs while a game is played: its state, and the library that compiled rules call.

From the bottom up: `model` lays a game out as a flat list of slots; `visibility` decides who knows what; `arithmetic`
solves make-a-number puzzles; `primitives` is what generated code calls; `inference` deals samples for bots;
`plugin_host` runs plugins; and `state` wraps it all as `Position` and the public `State`. Start with `model/slots.py`,
and then `state/position.py`. It knows nothing of YAML or of the compiler, and may import only `plugin` and `_base`.
"""
