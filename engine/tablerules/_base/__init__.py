"""Small utilities that every other package may use.

Start with `errors` (source positions, diagnostics and exceptions) and `value_types` (the type system of formulas). The
rest are independent of each other: random streams, resource limits, spelling suggestions, the user's folders, the
disk cache, and helpers for text, shells and native memory. This is the lowest layer, and imports nothing else from
tablerules.
"""
