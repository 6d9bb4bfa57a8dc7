"""All that a plugin needs: the hooks, what they supply, and the table that a step or phase works on.

A plugin is a module, or any object, with functions marked `@hookimpl`:

    from tablerules.plugin import Function, hookimpl

    @hookimpl
    def tablerules_functions():
        return {"acme.spread": Function(lambda dice: max(dice) - min(dice), takes=("numbers",), gives="number")}

It is found through the `tablerules` entry-point group, or given with `--plugin FILE.py`, or passed from Python.
`Hooks` lists the hooks. A plugin is code, and is trusted like any other package.

Start with `Hooks`, and then `Phase` and `Table`. This package is only the contract, which the engine implements, so of
the engine it imports nothing but `_base`.
"""

from tablerules._base.errors import PlayFault
from tablerules.plugin._asking import Answer, Ask, Card, MoveKind, Number, OneOf, SomeOf, Then
from tablerules.plugin._hooks import Hooks, hookimpl
from tablerules.plugin._rules import Function, Phase, Step
from tablerules.plugin._table import Table
from tablerules.plugin._watching import Bot, BotMaker, Event, Observer, Window

__all__ = [
    "Answer",
    "Ask",
    "Bot",
    "BotMaker",
    "Card",
    "Event",
    "Function",
    "Hooks",
    "MoveKind",
    "Number",
    "Observer",
    "OneOf",
    "Phase",
    "PlayFault",
    "SomeOf",
    "Step",
    "Table",
    "Then",
    "Window",
    "hookimpl",
]
