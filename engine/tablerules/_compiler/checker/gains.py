"""The function `gained`: how much a variable has grown since a phase or move began.

Each variable that is asked about gets a baseline, a second set of slots, to which it is copied whenever that phase or
move is entered. A game that never asks pays nothing.
"""

from __future__ import annotations

from tablerules._base.value_types import NUMBER
from tablerules._compiler.checker.model import Model
from tablerules._compiler.checker.operators import TypeMismatch
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Expr

NAME = "gained"
USAGE = "gained(me.points, round)"


def gained(model: Model, value: Expr, period: str) -> Expr:
    """A variable's value, less the one that it had when the phase or move `period` last began."""
    thing, ref = value.thing, value.ref
    if thing is None or ref is None or not (thing.listed and thing.kind == "variable" and thing.type == NUMBER):
        raise TypeMismatch("`gained` needs a variable that holds a number", f"write it like `{USAGE}`")
    if not thing.sight.public:
        raise TypeMismatch(
            f"`{thing.name}` is hidden, and `gained` follows only what all can see", "keep it in a variable"
        )
    if (thing, period) not in model.baselines:
        width = model.most_players if thing.per_player else 1
        first = model.baselines[thing, period] = model.slots(width, 0)
        model.on_entering(period).body += [
            ir.store(first + at, ir.load(thing.slot + at, NUMBER)) for at in range(width)
        ]
    first = model.baselines[thing, period]
    then = ir.const(first + ref.value - thing.slot) if ref.op == "const" else ir.seat_of(first, ref.args[1])
    return ir.form("-", NUMBER, value, ir.load(then, NUMBER))
