"""What a move on offer does, as far as its controls need to know, found from the control-flow graph of the IR."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablerules._apps.session.scoring import try_evaluate
from tablerules._compiler.checker.model import Model
from tablerules._compiler.codegen.linking import CompilationUnit
from tablerules._compiler.ir import ir, traversal
from tablerules._compiler.ir.effects import Effects
from tablerules._runtime.model import slots
from tablerules._runtime.model.setup import Setup
from tablerules._runtime.primitives import cards, dice
from tablerules._runtime.primitives.moves import AskSite, Offer
from tablerules._runtime.state.position import LegalMove


@dataclass(eq=False)
class _Node:
    """A statement, and those that may run next. Where a jump leads is looked up by its label."""

    statement: ir.Statement
    following: Sequence[_Node | None] = field(default_factory=list)


class MoveEffects:
    """Answers questions about one game's offers. Of a move that a plugin's phase carries out, it knows nothing."""

    def __init__(self, model: Model, setup: Setup) -> None:
        self._model, self._setup, self._effects = model, setup, Effects(setup)
        self._labels: dict[int, _Node | None] = {}
        self._seats: dict[int, ir.Expr] = {}
        self._link(model.program, None)
        self._given: dict[int, Any] = {}
        self._returns: dict[int, bool] = {}

    def _link(self, statements: Sequence[ir.Statement], following: _Node | None) -> _Node | None:
        """Add statements to the graph, given what runs after them. Gives what runs first."""
        for each in reversed(statements):
            if isinstance(each, ir.Group):
                following = following if each.only == "traced" else self._link(each.body, following)
            elif isinstance(each, ir.Label):
                self._labels[each.number] = following
            elif isinstance(each, ir.If):
                then, otherwise = self._link(each.then, following), self._link(each.otherwise, following)
                if each.condition.op == "const" or then is otherwise:
                    following = then if each.condition.value else otherwise
                else:
                    following = _Node(each, [then, otherwise])
            elif isinstance(each, ir.Wait):
                self._seats[each.site.number], following = each.seat, _Node(each)
            elif not (isinstance(each, ir.Assign) and (each.slot.op, each.slot.value) == ("const", slots.MAY_PASS)):
                following = _Node(each, [] if isinstance(each, ir.Goto) else [following])
        return following

    def _opening(self, offer: Offer) -> Iterator[ir.Statement]:
        """The statements that a move surely begins with, up to its first branch or jump."""
        node = self._labels.get(offer.entry)
        while node and len(node.following) == 1:
            yield node.statement
            node = node.following[0]

    def kept_dice(self, offer: Offer) -> int | None:
        """If the move rolls a group of dice again but for some that are chosen, the index of that choice."""
        for each in self._opening(offer):
            if isinstance(each, ir.Do) and each.action.value is dice.roll and len(each.action.args) > 4:
                count, kept = each.action.args[3:5]
                slot = kept.args[0].value if kept.op == "load" and kept.args[0].op == "const" else None
                if count.op == "const" and count.value is None and slot in offer.slots:
                    return offer.slots.index(slot) if offer.slots.index(slot) in offer.rule.dice else None
        return None

    def reads_ranks(self, site: AskSite, offer: Offer) -> bool:
        """Whether a move's choices are worked out from the ranks of cards."""
        checked = self._model.sites[site.number].offers[site.offers.index(offer)]
        parts = traversal.subexpressions([ir.opaque(checked.rule)])
        return any((part.op, part.value) == ("table", "rank") for part in parts)

    def does_nothing(self, offer: Offer) -> bool:
        """Whether all that the move does is to end something, or to let the game go on."""
        node = self._labels.get(offer.entry)
        return node is not None and isinstance(node.statement, ir.Goto)

    def keeps_the_turn(self, site: AskSite, offer: Offer) -> bool:
        """Whether the same player may be asked the same again, straight after the move."""
        if offer.entry not in self._returns:
            self._returns[offer.entry] = site.number in self._seats and self._leads_back(site, offer)
        return self._returns[offer.entry]

    def _leads_back(self, site: AskSite, offer: Offer) -> bool:
        whose = self._effects.of_formulas([self._seats[site.number]]).reads
        waiting, seen = [self._labels.get(offer.entry)], set[_Node]()
        while waiting:
            if (node := waiting.pop()) is None or node in seen:
                continue
            seen.add(node)
            if isinstance(each := node.statement, ir.Wait):
                if each.site.number == site.number:
                    return True
            elif isinstance(each, ir.Goto):
                waiting += [self._labels.get(each.label)] if isinstance(each.label, int) else []
            elif not self._effects.of(each).writes & whose:
                waiting += node.following
        return False

    def cards_moved(self, move: LegalMove) -> tuple[int, ...]:
        """The cards that a lone player's move begins by moving, if that player can tell which they are."""
        if move.offer.entry not in self._given:
            routine = self._first_moved(move.offer)
            code = routine and CompilationUnit([routine]).load(self._setup)
            self._given[move.offer.entry] = routine and code and code.linked(routine)
        if not (formula := self._given[move.offer.entry]):
            return ()
        v = move.v[:]
        for slot, value in zip(move.offer.slots, move.values, strict=False):
            v[slot] = value
        found = try_evaluate(formula, v)
        return () if found is None else (found,) if isinstance(found, int) else tuple(found)

    def _first_moved(self, offer: Offer) -> ir.Routine | None:
        written = 0
        for each in self._opening(offer):
            if isinstance(each, ir.Do) and each.action.value in (cards.move, cards.move_one):
                moved = each.action.args[1]
                effect = self._effects.of_formulas([moved])
                is_known = moved.secret != ir.HIDDEN and not (effect.draws or effect.opaque or effect.reads & written)
                return ir.Routine([], moved, each.place) if is_known else None
            written |= self._effects.of(each).writes
        return None
