"""Finding the loops whose passes are a game's rounds, and marking where each pass ends.

A table stops there to show how the round came out. The mark is in the traced build only, and records nothing: it is
heard only while `_runtime/state/moments.py` plays a move again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules._base.value_types import NONE
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.primitives import primitive
from tablerules._runtime.model.slots import EVENTS, Slots
from tablerules._runtime.state.retake import Round
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar

if TYPE_CHECKING:
    from tablerules._compiler.checker.steps import Body, CheckedStep, StepContext

LAYING = ("gather", "shuffle", "roll")
"""The verbs that lay the table afresh, when they are no part of anybody's turn or move."""


@primitive("v any -> none")
def round_ends(v: Slots, ended: Round) -> None:
    if note := getattr(v[EVENTS], "round_ends", None):
        note(ended)


def mark(ended: Round) -> ir.Group:
    """The statement that says that a round has just ended."""
    return ir.traced(ir.run(round_ends, NONE, ir.opaque(ended)))


def one_pass(step: CheckedStep, steps: Node | None, where: StepContext) -> Body:
    """Lower the steps of a loop. Its end is marked if it is the outermost, is no player's own, and has moves."""
    lowering = step.lowering
    asks, layings = len(lowering.model.sites), lowering.layings
    body = lowering.steps(steps, where)
    is_inside = where.scope.player or any(loop is not step.node for loop, _ in where.loops)
    if is_inside or len(lowering.model.sites) == asks:
        return body
    return [*body, mark(Round(_name(step, steps), lays_afresh=lowering.layings > layings))]


def _name(step: CheckedStep, steps: Node | None) -> str:
    """What players call one pass: the title or name of the phase that it is, if that is a thing that can be counted."""
    only = next(iter(each), None) if len(each := list(access.items(steps))) == 1 else None
    phase = step.lowering.model.ruleset.section("phases").get(only.text) if isinstance(only, Scalar) else None
    if not (isinstance(only, Scalar) and isinstance(phase, Map)):
        return "round"
    return access.text(phase, "title") or ("round" if only.text.endswith("ing") else only.text.replace("_", " "))
