"""Moves that anybody may make between turns. The verb `turns` offers them."""

from __future__ import annotations

from tablerules._base.errors import fault
from tablerules._base.value_types import FLAG
from tablerules._compiler.checker import lists, members
from tablerules._compiler.checker.moves import CheckedMove
from tablerules._compiler.checker.steps import Body, CheckedStep, StepContext
from tablerules._compiler.checker.things import phase_or_move
from tablerules._compiler.checker.verbs.asking import ask_several
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Expr, Goto, If, Routine
from tablerules._runtime.model import slots
from tablerules._runtime.primitives import moves
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Scalar, Seq


def between_turns(step: CheckedStep, where: StepContext, until: Body) -> Body:
    """Lower the offer of `out_of_turn` moves after a turn: everybody is asked at once, and each may decline.

    After a move with `takes_turn`, play jumps to the end of a turn, as if its maker had just had one.
    """
    lowering, model, loop = step.lowering, step.lowering.model, where.turns
    keys = [key for key, node in access.definitions(model.ruleset.document, "moves") if _is_offered(step, node)]
    if not keys or loop is None:
        return []
    offered, taken, place = [lowering.moves.named(key.text) for key in keys], model.slots(1, False), keys[0].place
    yes, names = access.synthetic(True, place), Seq(list(keys), place)
    ask = model.graph.between.setdefault(step.node, access.synthetic_map(place, optional=yes))
    ask.put(access.synthetic("moves", place), names)
    for move in offered:
        model.graph.link(step.node, move.node)

    def first(move: CheckedMove, me: Expr) -> Body:
        if not access.flag(move.node, "takes_turn"):
            return []
        turn = {slots.CURRENT: me, slots.NEXT: members.of_player(model, me, "next"), slots.MAY_PASS: False}
        return [ir.store(slot, value) for slot, value in (turn | {loop.again: 0, taken: True}).items()]

    playing = step.players(step.node["among"]) if "among" in step.node else members.still_in(model)
    asked = lists.filtered(playing, lambda seat: ir.form("or", FLAG, *(_may(move, seat) for move in offered)))
    race = ask_several(CheckedStep(lowering, ask, "ask", where), "race", lambda: asked, first)
    return [*race, If(ir.load(taken, FLAG), [ir.store(taken, False), Goto(loop.frame.label)]), *until]


def _is_offered(step: CheckedStep, move: Map) -> bool:
    written = move.get("out_of_turn")
    flag = access.as_flag(written.text) if isinstance(written, Scalar) else None if written else False
    if flag is False and "out_of_turn" not in move and access.flag(move, "takes_turn"):
        raise fault("`takes_turn` needs `out_of_turn`", move.keys["takes_turn"].place, "add `out_of_turn: true`")
    if flag is not None:
        return flag
    return any(step.where.frame(phase_or_move(step.lowering.model, each)) for each in access.items(written))


def _may(move: CheckedMove, seat: Expr) -> Expr:
    """The condition on which a player is asked for a move out of turn.

    Only what all can see decides who is asked, or being asked would show what a player holds.
    """
    ready = move.rule.ready
    if move.facts.secret == ir.PUBLIC:
        return ir.run(moves.has_legal_move, FLAG, seat, ir.opaque(move.rule))
    is_public = isinstance(ready, Routine) and ready.body.secret == ir.PUBLIC
    return ir.make("rule", FLAG, seat, value=ready) if is_public else ir.TRUE
