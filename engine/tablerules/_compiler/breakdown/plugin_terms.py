"""The terms that a plugin's function gives to a breakdown."""

from __future__ import annotations

from contextlib import suppress

from tablerules._base.errors import PlayFault
from tablerules._compiler.breakdown.interpreter import Interpreter, Locals
from tablerules._compiler.breakdown.terms import Summand, total
from tablerules._compiler.english.inflection import label
from tablerules._compiler.ir.ir import Expr
from tablerules._runtime.plugin_host import calls


def title_of(run: Interpreter, call: Expr) -> str:
    """What a call of a plugin's function is called."""
    name = call.args[2].value[0]
    return run.model.graph.functions[name].title or label(name)


def terms_of(run: Interpreter, call: Expr, names: Locals) -> list[Summand]:
    """The function's own `parts`, if it has any and they add up; or else one term, under its title."""
    function, (value, pieces) = run.model.graph.functions[call.args[2].value[0]], run.traced(call, names)
    with suppress(PlayFault):  # Play goes on without them, and `check_plugin` tells their author.
        if function.parts:
            lines = calls.parts(run.v, function.parts, *(run.value(arg, names) for arg in call.args[2:]))
            found = [Summand(number, words, cards) for words, number, cards in lines]
            if found and total(found) == value:
                return found
    return [Summand(value, title_of(run, call), pieces, is_weak=not function.title)]
