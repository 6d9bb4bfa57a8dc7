"""Runs plugins' steps, phases and functions against the slots: the engine's side of `tablerules.plugin`.

Start with `calls.py`, which compiled code calls, and which turns a plugin's exceptions into faults that name it.
`plugin_table` implements `Table`, `conversion` checks and converts values each way, and `offers` turns an `Ask` into
ordinary moves. `named_moves` serves the triggers and `can` that name those.
It may import `plugin`, `_base`, and all of `_runtime` but `state`.
"""
