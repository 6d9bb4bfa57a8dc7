"""What a game's things are for, found from what its intermediate code does with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import cast

from tablerules._apps.session.screen import Role
from tablerules._base.value_types import CARD, PILE
from tablerules._compiler.checker.layout import thing_behind
from tablerules._compiler.checker.model import Model
from tablerules._compiler.ir import ir, traversal
from tablerules._compiler.ir.effects import Effects
from tablerules._compiler.ir.ir import Expr, Statement
from tablerules._compiler.ir.liveness import Liveness
from tablerules._compiler.ir.primitives import PRIMITIVES
from tablerules._runtime.model.setup import Setup, Thing
from tablerules._runtime.primitives import cards, combinations, dice, functions


def _calls(statements: Iterable[Statement]) -> Iterator[Expr]:
    return (each.action for each in statements if isinstance(each, ir.Do) and each.action.op == "call")


def _argument(call: Expr, name: str) -> Expr:
    return call.args[PRIMITIVES[call.value].index(name)]


def roles(model: Model) -> dict[str, Role]:
    """Each listed thing's role, by name.

    A trick is a face-up pile that every player has, and that is cleared away: from all of them in one step, or a whole
    pile at a time where its cards were played to it singly.
    """
    calls = list(_calls(traversal.in_play(model.program)))
    played_to = {_argument(call, "target").thing for call in calls if call.value is cards.move_one}
    cleared = played_to & {_argument(call, "source").thing for call in calls if call.value is cards.move_all}
    for moved in (_argument(call, "cards") for call in calls if call.value is cards.move):
        if any(each.value is functions.flat for each in traversal.subexpressions([moved])):
            lists = (each.args[0] for each in traversal.subexpressions([moved]) if each.op == "each")
            cleared |= {item.thing for item in lists if item.type == PILE}
    found: dict[str, Role] = {}
    for name, thing in model.things.items():
        hints = model.layout.things.get(name)
        is_trick = thing in cleared and thing.per_player and thing.sight.public and not thing.row
        if hints:
            is_trick = is_trick and not (hints.columns or hints.only_top) if hints.trick is None else hints.trick
        if thing.listed:
            found[name] = "trick" if is_trick else "hand" if thing.is_hand else cast(Role, thing.kind)
    return found


def handles(model: Model, effects: Effects) -> dict[str, str]:
    """The thing that can be tapped to make each move, by the move's name.

    Unless the layout says, it is the shared pile that the move begins by taking from, or the shared dice that it rolls.
    """
    statements = list(traversal.in_play(model.program))
    starts = {each.number: at + 1 for at, each in enumerate(statements) if isinstance(each, ir.Label)}
    shared = [each for each in model.things.values() if not each.per_player and each.kind != "variable" and each.listed]
    things = {each.slot: each for each in shared if not each.row}
    changeable = sum({effects.of_thing(each) for each in model.things.values()})
    found = {}
    for offer in (offer for site in model.sites for offer in site.offers if offer.entry in starts):
        steps = takewhile(lambda each: not isinstance(each, ir.Wait | ir.Goto), statements[starts[offer.entry] :])
        first = next((each for each in steps if effects.of(each).writes & changeable), None)
        if first and (thing := _taken_from(first, things)):
            found[offer.rule.name] = thing.name
    declared = {model.rules[at].name: hints.tap for at, hints in model.layout.moves.items() if hints.tap is not None}
    return {move: thing for move, thing in (found | declared).items() if thing}


def _taken_from(step: Statement, things: Mapping[int, Thing]) -> Thing | None:
    """Which of these things a step rolls, or takes cards from, or picks a card out of."""
    sources = {cards.deal: "source", cards.move_all: "source", dice.roll: "slot"}
    if isinstance(step, ir.Do) and step.action.op == "call" and step.action.value in sources:
        ref = _argument(step.action, sources[step.action.value])
    elif isinstance(step, ir.Assign) and step.value.value is dice.roll_plain:
        ref = step.slot
    else:
        is_move = isinstance(step, ir.Do) and step.action.value is cards.move_one
        card = step.action.args[1] if isinstance(step, ir.Do) and is_move else None
        parts = traversal.subexpressions([card] if card else traversal.formulas_of(step))
        read = {name for part in parts if part.type == CARD for name in part.reads}
        return next((each for each in things.values() if read == {each.name}), None)
    return things.get(ref.value) if ref.op == "const" else None


def suits_matter(model: Model) -> bool:
    """Whether play ever looks at a card's suit, other than to rank a poker hand."""
    formulas = (each for statement in traversal.in_play(model.program) for each in traversal.formulas_of(statement))
    return any(
        (part.op == "table" and part.value == "suit") or part.value is combinations.suit_runs
        for part in traversal.subexpressions(formulas)
    )


def score_variable(model: Model) -> Thing | None:
    """The player's or team's variable that is itself the score, if one is."""
    assert model.scores
    parts: Sequence[Expr] = [each for each in traversal.subexpressions([model.scores.body]) if each.op == "rule"]
    thing = thing_behind(parts[0]) if parts else None
    return thing if thing and thing.per_player and parts[0].reads == {thing.name} else None


def live_slots(model: Model, setup: Setup) -> dict[int, int]:
    """For each ask, a bit for each slot that may still be read before it is overwritten."""
    assert model.scores
    return Liveness(model.program, Effects(setup), [model.scores], [model.scores]).at_site


def leftovers(model: Model, setup: Setup, live: Mapping[int, int]) -> dict[int, set[str]]:
    """For each ask, the variables that hold only what an earlier phase left in them.

    Such a one is read at other times, but from this ask on it is sure to be reset first.
    """
    effects = Effects(setup)
    shown = [each for each in model.things.values() if each.kind == "variable" and each.listed and each.sight.public]
    reset = [each for each in shown if each.resets not in ("", "never")]
    read = [each for each in reset if any(slots & effects.of_thing(each) for slots in live.values())]
    return {site: {each.name for each in read if not slots & effects.of_thing(each)} for site, slots in live.items()}
