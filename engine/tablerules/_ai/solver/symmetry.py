"""Symmetry reduction: proving that a game never looks at a pile's order, or at the difference between two cards.

States that differ only in those ways can be merged. It is a conservative taint analysis of the intermediate language: a
pile's order is followed through formulas and from pile to pile, and whatever is not listed here as blind to order, or
to which card is which, counts as looking.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from tablerules._base.value_types import CARD, NONE
from tablerules._compiler.ir.effects import Effects, bit_positions
from tablerules._compiler.ir.ir import Assign, Expr, Routine, Statement
from tablerules._compiler.ir.traversal import formulas_of, in_play, routines_in, subexpressions
from tablerules._runtime.model.setup import Setup, bits
from tablerules._runtime.primitives import cards, choices, functions
from tablerules._runtime.primitives.moves import MoveRule
from tablerules._runtime.visibility import knowledge

_BLIND_TO_ORDER = {
    *("len", "sum", "any", "all", functions.smallest, functions.largest, functions.same, functions.alike),
    *(functions.longest_run, functions.ordered, functions.ordered_cards, functions.overlap, functions.count),
    *(functions.count_among, functions.card_readings, choices.Selections, cards.reveal),
}
_KEEP_ORDER = {"+", "if", "lookup", "after", functions.charged, functions.short, functions.flat, functions.distinct}
_BY_PILE = {cards.shuffle, cards.deal, cards.move_all, cards.rotate, cards.gather}
_BY_CARD = {cards.move_one, cards.move, cards.exchange}
_NEED_NO_ORDER = {
    *_BY_CARD,
    cards.shuffle,
    knowledge.pile_of,
    knowledge.owner_of,
    functions.snapshot,
    functions.differing,
}
_BLIND_TO_CARDS = {
    *("index", "lookup", "len", "tuple", "if", "+", "is some", "after", functions.first, functions.top, functions.item),
    *(functions.charged, functions.short, functions.flat, functions.reverse, functions.first_few, functions.top_few),
    *(functions.rest, functions.overlap, functions.count_among, functions.highest, functions.lowest, cards.reveal),
}


class PileSymmetry:
    """Finds the piles whose order can be ignored or put off, and the cards that are interchangeable.

    The sets are of slots, a bit each. A `loose` pile is shuffled, seen by nobody, and only ever counted, dealt from and
    added to. Its shuffle can wait, and each card be drawn by lot as it is dealt. An `unordered` pile's order never
    matters.
    """

    def __init__(
        self, statements: Sequence[Statement], more: Iterable[Routine], setup: Setup, effects: Effects
    ) -> None:
        self._effects, self._setup = effects, setup
        self._all = self._effects.regions["PILES"]
        self._ordered = self._taken = self._looked_into = 0
        self._flows: list[tuple[int, int]] = []
        self._rules: dict[tuple[Any, ...], int] = {}
        self._records: set[int] = set()
        self.shuffled = 0
        self.deals: list[tuple[int, int]] = []
        formulas = [each.body for each in more]
        for statement in in_play(statements):
            formulas += formulas_of(statement)
            if isinstance(statement, Assign):
                self._taken |= self._effects.slots(statement.slot) & self._all
        for formula in formulas:
            self._look(formula, {})
        self._parts = list(subexpressions(formulas))
        self.loose = self._loose()
        ordered, before = self._ordered | self._taken, 0
        ordered |= bits(pile for sources, _ in self.deals for pile in bit_positions(sources))
        while before != ordered:
            before = ordered
            ordered |= bits(pile for sources, to in self._flows if to & ordered for pile in bit_positions(sources))
        self.unordered = self._all & ~ordered

    @property
    def _moved_whole(self) -> int:
        return bits(pile for sources, _ in self._flows for pile in bit_positions(sources))

    def _loose(self) -> int:
        spots = self._setup.spots
        refilled = [spots[pile].thing for pile in self._setup.piles if spots[pile].thing.refill]
        busy = self._ordered | self._taken | self._looked_into | self._moved_whole
        for thing in refilled:
            assert thing.refill
            source = self._effects.of_thing(thing.refill[0])
            self.shuffled |= self._effects.of_thing(thing)
            busy |= source
            self._ordered |= source
        remembers = any(thing.kind == "variable" and thing.type.holds(CARD) for thing in self._setup.things)
        if remembers and any(part.op == "call" and part.value in _BY_CARD for part in self._parts):
            return 0
        return bits(pile for pile in bit_positions(self.shuffled & ~busy) if not self._setup.sight[pile])

    def _look(self, expr: Expr, locals_: dict[int, int]) -> None:
        carried = self._carried(expr, locals_)
        self._ordered |= carried

    def _carried(self, expr: Expr, locals_: dict[int, int]) -> int:
        """The piles whose order shows in the formula's value."""
        if expr.op == "either":
            return self._carried(expr.args[0], locals_)
        if expr.op == "const":
            self._look_at_moves(expr.value)
            return 0
        if expr.op == "local":
            return locals_.get(expr.value, 0)
        if expr.op == "each":
            return self._loop(expr, locals_)
        if expr.op == "form" and expr.value == "len" and expr.args[0].op == "load":
            return self._carried(expr.args[0].args[0], locals_)
        args = [self._carried(arg, locals_) for arg in expr.args]
        if expr.op == "load":
            piles = self._effects.slots(expr.args[0]) & self._all
            self._looked_into |= piles
            return piles
        if expr.op == "rule":
            if (key := (expr.value, *args)) not in self._rules:
                given = {param.value: arg for param, arg in zip(expr.value.params, args, strict=True)}
                self._rules[key] = self._carried(expr.value.body, given)
            return self._rules[key]
        return self._applied(expr, args) if expr.op in ("call", "form") else 0

    def _applied(self, expr: Expr, args: list[int]) -> int:
        carried = bits(pile for arg in args for pile in bit_positions(arg))
        nested = any(arg.type.item and arg.type.item.item for arg in expr.args)
        if expr.value in _KEEP_ORDER and not (nested and expr.value is functions.distinct):
            return carried
        if expr.value is cards.move:
            self._flows.append((carried, self._effects.slots(expr.args[2])))
        elif expr.value in ("in", "not in") and not nested:
            self._ordered |= args[0]
        elif expr.value not in _BLIND_TO_ORDER or nested:
            self._ordered |= carried
        if expr.op == "call":
            self._step(expr)
        return 0

    def _step(self, call: Expr) -> None:
        function = call.value
        piles = [self._effects.slots(arg) & self._all for arg in call.args[1:]] if function in _BY_PILE else []
        if function is cards.shuffle:
            self.shuffled |= piles[0]
        elif function is cards.deal:
            self.deals.append((piles[1], piles[2]))
        elif function is cards.move_all:
            self._flows.append((piles[0], piles[1]))
        elif function is cards.rotate:
            self._flows.append((piles[0], piles[0]))
        elif function is cards.gather:
            sources = self._all if call.args[2].op == "const" and call.args[2].value is None else piles[1]
            self._flows.append((sources & ~piles[0] if call.args[1].op == "const" else sources, piles[0]))
        elif function not in _NEED_NO_ORDER:
            self._ordered |= self._effects.of_call(call).reads & self._all

    def _loop(self, each: Expr, locals_: dict[int, int]) -> int:
        item, *clauses = each.args
        inside, carried = dict(locals_), 0
        for clause in clauses:
            if clause.op != "for":
                self._look(clause, inside)
                continue
            over = self._carried(clause.args[0], inside)
            carried |= over
            held = clause.args[0].type.item
            inside |= dict.fromkeys(clause.value, over if held is None or held.item or held == NONE else 0)
        carried |= self._carried(item, inside)
        return 0 if each.value in ("any", "all") else carried

    def _look_at_moves(self, record: Any) -> None:
        rules = [offer.rule for offer in getattr(record, "offers", ())] or [record]
        for rule in (each for each in rules if isinstance(each, MoveRule)):
            for function in routines_in(rule, self._records):
                # The order in which moves are listed matters only where it decides which of two is taken.
                is_list = function in (rule.candidates, rule.lister) and rule.sameness != "text"
                (self._carried if is_list else self._look)(function.body, {})

    def stand_ins(self) -> list[int]:
        """For each card, the first that the game can't tell from it."""
        faces, told = self._setup.faces, list[Any]()
        if any(map(self._tells_cards_apart, self._parts)):
            return list(range(len(faces)))
        for part in self._parts:
            if part.op == "table" and part.value is not None:
                told.append([face.read(part.value) for face in faces])
            elif (
                part.op == "form" and part.value == "index" and (part.args[0].op, part.args[0].value) == ("table", None)
            ):
                word = part.args[1]
                told.append(
                    [word.value in (each.name, each.rank) if word.op == "const" else each.name for each in faces]
                )
        first: dict[Any, int] = {}
        return [first.setdefault(tuple(each[card] for each in told), card) for card in range(len(faces))]

    def _tells_cards_apart(self, part: Expr) -> bool:
        if part.op == "const":
            rules = [offer.rule for offer in getattr(part.value, "offers", ())] or [part.value]
            return any(isinstance(rule, MoveRule) and rule.chooses_cards for rule in rules)
        if part.op not in ("call", "form") or part.value in _BLIND_TO_CARDS:
            return False
        if part.value in ("in", "not in") and part.args[1].args[:1] and part.args[1].args[0].op == "table":
            return False
        if part.value is cards.gather:
            return sum(bool(self._setup.initial[pile]) for pile in self._setup.piles) > 1
        if part.op == "call" and part.value not in _BY_PILE and self._effects.of_call(part).reads & self._all:
            return True
        return any(arg.type.holds(CARD) for arg in part.args)
