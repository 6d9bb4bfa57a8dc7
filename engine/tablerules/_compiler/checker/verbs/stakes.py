"""The verb `award`, which shares out a pot."""

from __future__ import annotations

from tablerules._base.errors import fault
from tablerules._base.value_types import FLAG, NONE, NUMBER, NUMBERS
from tablerules._compiler.checker import lists, members
from tablerules._compiler.checker.steps import Body, CheckedStep, verb
from tablerules._compiler.checker.verbs.values import references
from tablerules._compiler.english.step_sentences import StepSentence
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Expr
from tablerules._compiler.ir.primitives import primitive
from tablerules._runtime.model.setup import Thing
from tablerules._runtime.primitives import pots
from tablerules._syntax.parse.nodes import Node

primitive("v slot slot list list flag -> none", writes="stakes* purses*", shows=True)(pots.award)


def _says(step: StepSentence) -> str:
    end = next((key for key in ("highest", "lowest") if key in step), "")
    among = step.maybe("among", "{}") or "the players who are still in"
    who = f"each of {among} works out {step[end]}, and the {end} takes the pot" if end else f"{among} take the pot"
    return (
        f"{who}. The pot is made of {step['award']}, and is added to {step['to']}. Nobody wins more from any player "
        "than they staked themselves: the rest makes side pots, which are won in the same way, and what nobody matched "
        "goes back. Equals split a pot, and what is over goes to the first of them"
    )


@verb(
    "award: STAKES",
    "Pays out what the players have staked, as a [pot and side pots](combinations.md#pots).",
    keys={
        "to": "Where each player's winnings go, such as `players.chips`.",
        "among": "Who may win, if not all who are in. Odd chips go to the first winner in this list.",
        "highest": "A number, or a list of them, for `me`. The highest wins.",
        "lowest": "As `highest`, but the lowest wins.",
    },
    says=_says,
)
def _award(step: CheckedStep) -> Body:
    stakes, purses = _each_players(step, step.main), _each_players(step, step.needs("to", "players.chips"))
    ends = [key for key in ("highest", "lowest") if key in step.node]
    if len(ends) > 1:
        raise fault("a pot goes to the `highest` or the `lowest`", step.node.keys["lowest"].place, "take one out")
    step.changes |= {stakes.name, purses.name}
    contenders = step.players(step.node["among"]) if "among" in step.node else members.still_in(step.lowering.model)
    keep, among = step.keep(contenders, step.node)
    ranks = ir.const(())
    if ends:
        ranks = lists.mapped(among, lambda me: _rank(step, step.node[ends[0]], me))
        step.exposes(step.node[ends[0]], ranks.reads)
        # A lone player wins without showing anything, and perhaps before there is a hand to rank.
        contested = ir.form(">", FLAG, lists.size_of(among), ir.const(1))
        ranks = ir.form("if", NONE, ranks, contested, ir.const(()))
    slots = (ir.const(stakes.slot), ir.const(purses.slot))
    return [keep, step.do(pots.award, *slots, among, ranks, ir.const(ends != ["lowest"]))]


def _each_players(step: CheckedStep, node: Node) -> Thing:
    value = step.value(node)
    thing, _ = references(value) or (None, None)
    is_everybodys = value.op == "each" and len(value.args) == 2 and value.args[1].args[0] is ir.EVERYBODY
    if not (thing and is_everybodys and thing.listed and thing.kind == "variable" and thing.type == NUMBER):
        hint = "write it like `award: players.staked` and `to: players.chips`"
        raise fault("`award` needs a number that each player has, for all the players", node.place, hint)
    if thing.teams:
        raise fault(f"`{thing.name}` is a team's, and each player stakes alone", node.place, "define it under `player`")
    if not thing.sight.public:
        raise fault(f"`{thing.name}` is hidden, and a pot is paid in the open", node.place, "take its `seen_by` out")
    return thing


def _rank(step: CheckedStep, node: Node, me: Expr) -> Expr:
    formulas = step.lowering.formulas
    value = formulas.value(node, step.where.scope.for_player(me))
    return value if value.type == NUMBERS else formulas.as_type(value, NUMBER, node)
