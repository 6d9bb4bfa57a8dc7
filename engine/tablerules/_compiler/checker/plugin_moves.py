"""The moves that a plugin's phase declares, set out like a ruleset's so that the ruleset can name them."""

from __future__ import annotations

from dataclasses import replace

from tablerules._base.value_types import CARD, FLAG, NONE, PLAYER, TEXT
from tablerules._compiler.checker.lowering import Lowering
from tablerules._compiler.checker.moves import CheckedMove
from tablerules._compiler.checker.scope import Scope, spelt
from tablerules._compiler.checker.steps import Body, CheckedStep, StepContext
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Expr
from tablerules._runtime.plugin_host import named_moves, offers
from tablerules._runtime.plugin_host.plugin_table import Use
from tablerules._runtime.primitives.moves import AskSite, MoveRule
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Seq


def declare_moves(step: CheckedStep, use: Use, site: AskSite) -> list[CheckedMove]:
    """Register the kinds of move that a plugin's phase declares.

    What is legal is known only in play, so these have a name, a text and the types of their choices, and no more.
    """
    lowering, graph, found = step.lowering, step.lowering.model.graph, []
    for word, kind in use.moves.items():
        # A plugin may offer cards that the player can't see.
        types = offers.types_of(kind)
        chosen = {name: ir.local(t, secret=ir.HIDDEN if t.holds(CARD) else ir.PUBLIC) for name, t in types.items()}
        parts = offers.parts_of(offers.text_of(word, list(types), kind), list(types.values()))
        node = lowering.moves.of_plugins.definitions.setdefault((use.name, word), _definition(step, kind.about))
        rule = MoveRule(word, parts, list(types.values()))
        found.append(lowering.moves.noted(CheckedMove(rule, node, Scope(ir.local(PLAYER), chosen), chosen)))
        askers = lowering.moves.of_plugins.askers(word)
        askers.uses.append(use)
        askers.questions.append(site.question)
        graph.names[node], graph.forms[node] = word, rule.form
        graph.offers.setdefault(step.node, {})[node] = False
        graph.link(step.node, node)
    site.declared = [move.rule for move in found]
    return found


def _definition(step: CheckedStep, about: str) -> Map:
    """What stands for the move on the rules sheet. No house rule can make the plugin's words for it untrue."""
    place = step.main.place
    words = replace(access.synthetic(about, place), depends_on=Seq([], place))
    return access.synthetic_map(place, **({"about": words} if about else {}))


def triggers(
    lowering: Lowering, use: Use, site: AskSite, moves: list[CheckedMove], where: StepContext
) -> tuple[Body, Body]:
    """The statements that fire the triggers on these moves: before the phase is handed the answers, and after.

    Each fires for every seat that made the move, in seat order, with that seat as `me` and its choices by name.
    """
    model, seats = lowering.model, lowering.model.most_players
    hiding = {spelt(name) for section in ("phases", "moves") for name in model.ruleset.section(section).entries}
    moves = [e for e in moves if spelt(e.rule.name) not in hiding and lowering.note_triggers(e.node, e.rule.name)]
    if not moves:
        return [], []
    use.has_triggers, first = True, model.size
    choices: dict[str, list[int]] = {}
    for each in moves:
        with model.inside(("choices", each.rule.name)):
            choices[each.rule.name] = [model.slots(seats, None, kind) for kind in each.rule.types]
    with model.inside(("answers", "")):
        slots = named_moves.AnswerSlots(model.slots(), model.slots(), model.slots(seats), choices)
        every, me = ir.const(tuple(range(first, model.size))), ir.load(model.slots(), PLAYER)

    def fired(when: str, waiting: int) -> Body:
        body: Body = []
        for move in moves:
            word, chosen = move.rule.name, dict[str, Expr]()
            for (name, each), slot in zip(move.chosen.items(), choices[word], strict=True):
                chosen[name] = ir.load(ir.seat_of(slot, me), each.type, secret=each.secret)
            inside = replace(where, scope=Scope(), move=word, redo=None).with_player(me).with_names(chosen)
            with model.inside(("move", word)):
                if steps := lowering.fire(lowering.triggers.on(when, word), inside):
                    is_made = ir.form("==", FLAG, ir.load(ir.seat_of(slots.words, me), TEXT), ir.const(word))
                    body.append(ir.If(is_made, steps))
        return lowering.over(waiting, me, body, moves[0].node) if body else []

    setting_out = ir.Do(ir.run(named_moves.set_out, NONE, ir.opaque(site), ir.opaque(slots), every), site.place)
    return [setting_out, *fired("before", slots.before)], fired("after", slots.after)
