"""The features of a choice: one sparse vector for the seat's view, and one for each move that it weighs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from tablerules._ai.learning.cells import LARGEST, UNIT, Codec, Known, Sparse, amount_of, put
from tablerules._ai.learning.observation import ViewEncoder
from tablerules._ai.learning.relations import CardRelations
from tablerules._ai.learning.terms import CompiledTerms, FeatureTerm
from tablerules._base import limits
from tablerules._base.value_types import CARD, CARDS, LABEL, TEXT, Type
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.inference import determinization
from tablerules._runtime.model.slots import SITE, WORK, Slots
from tablerules._runtime.primitives.moves import AskSite, Formula, MoveRule, Offer, Values
from tablerules._runtime.visibility import knowledge

__translated__ = True  # To WebAssembly: see docs/native.md.

_PLAIN, _CARD, _CARDS, _WORD = range(4)
_RELATIONS = {CARD: _CARD, CARDS: _CARDS, TEXT: _WORD, LABEL: _WORD}
_PLACES = 12
"""A card that may be face down is told by where it lies, if that is no further in than this."""
_OTHER_MOVES = 6


class WeighedMove(NamedTuple):
    """A legal move, and whether the strategy would make it."""

    offered_as: Offer
    chosen_values: Values
    is_usual: bool


class TermWatch(NamedTuple):
    """Terms that the survey let through may yet fail, and natively that traps. So those that have are `dropped`.

    In training, the cell of the term that is being worked out is kept at `scratch[place]`, to be found after a trap.
    """

    dropped: Sequence[int]
    scratch: list[int]
    place: int
    is_training: bool

    def amount(self, cell: int, formula: Formula, v: Slots, seat: int, values: Values) -> int:
        if self.dropped and cell in self.dropped:
            return 0
        if not self.is_training:
            return worked_out(formula, v, seat, values)
        self.scratch[self.place] = cell
        found = _amount(formula, v, seat, values)
        self.scratch[self.place] = 0
        return found


class _ChoiceCells(NamedTuple):
    first_cell: int
    codec: Codec
    relation: int
    relation_cell: int
    place_cell: int


class _TermCell(NamedTuple):
    first_cell: int
    term_code: Formula
    on_a_sample: bool
    gap_cell: int


class MoveCells(NamedTuple):
    """Where one kind of move is written: its name, each of its choices, and each term."""

    name_cell: int
    choice_cells: Sequence[_ChoiceCells]
    term_cells: Sequence[_TermCell]
    ranker: Formula | None
    """What the strategy would maximize, by which to shortlist among very many."""


def kinds_of_ask(sites: Sequence[AskSite]) -> list[int]:
    """For each ask, the number of the first that has the same phase and moves. A phase is written out many times."""
    first: dict[Any, int] = {}
    return [first.setdefault((site.phase, *(rule.name for rule in rules_at(site))), site.number) for site in sites]


def rules_at(site: AskSite) -> list[MoveRule]:
    return [*(offer.rule for offer in site.offers), *site.declared]


class Features:
    """Writes the features of one game, for one number of players. The view's cells come first, up to `view_size`.

    Of the game's terms it uses those that are `chosen`: each is a term's index, and a kind of ask at which that is
    worth working out. `labels` has a name for each cell that a player would know by one.
    """

    def __init__(self, game: CompiledGame, players: int, found: CompiledTerms, chosen: Collection[tuple[int, int]]):
        terms, code = found.terms, found.code
        self._encoder = ViewEncoder(game, players, summary=True)
        program = game.program(players, False)
        self._all_sites, self._relations = program.sites, CardRelations(game.model, program.setup)
        self.labels = list(self._encoder.labels)
        self._blocks: dict[Any, int] = {}
        at_kind: dict[int, list[int]] = {}
        for index, kind in sorted(chosen):
            at_kind.setdefault(kind, []).append(index)
        self.ask_kinds = kinds_of_ask(program.sites)
        at_site = [at_kind.get(kind, []) for kind in self.ask_kinds]
        self._view_terms = [
            [(self._cells(index, terms[index].label), code[index]) for index in some if terms[index].move is None]
            for some in at_site
        ]
        self.view_size = len(self.labels)
        self._usual_cell = self._cells("usual", "")
        self._other_cell = self._cells("other", "", [""] * _OTHER_MOVES)
        self._move_cells: list[dict[Any, MoveCells]] = []
        for site, some in zip(game.model.sites, at_site, strict=True):
            keys = [*(offer.entry for offer in site.offers), *(rule.name for rule in site.declared)]
            own = [[index for index in some if terms[index].move is rule] for rule in rules_at(site)]
            made = (self._lay_out(rule, each, terms, code) for rule, each in zip(rules_at(site), own, strict=True))
            self._move_cells.append(dict(zip(keys, made, strict=True)))

    def _cells(self, key: Any, name: str, parts: Iterable[str] = ("",)) -> int:
        """The first of the cells that are kept under this key, which are added if there are none."""
        if key not in self._blocks:
            self._blocks[key] = len(self.labels)
            self.labels += [f"{name} {part}".strip() if name else "" for part in parts]
        return self._blocks[key]

    def _lay_out(
        self, rule: MoveRule, chosen: list[int], terms: Sequence[FeatureTerm], code: Sequence[Formula]
    ) -> MoveCells:
        key = (rule.name, *rule.types)
        choices = [self._lay_out_choice((*key, index), rule, kind) for index, kind in enumerate(rule.types)]
        cells = []
        for index in chosen:
            term = terms[index]
            own = self._cells(index, term.label and f"{rule.name}:", [term.label])
            cells.append(_TermCell(own, code[index], term.guesses, self._cells((index,), "") if term.ranks else 0))
        ranker = next((code[index] for index in chosen if terms[index].ranks and not terms[index].guesses), None)
        return MoveCells(self._cells(key, ""), choices, cells, ranker)

    def _lay_out_choice(self, key: Any, rule: MoveRule, kind: Type) -> _ChoiceCells:
        codec, name = self._encoder.codecs.of_type(kind, is_small=True), f"{rule.name}:"
        relation = _RELATIONS.get(kind, _PLAIN) if self._relations.card_labels else _PLAIN
        related = self._relations.word_labels if relation == _WORD else self._relations.card_labels
        places = [f"place {place}" for place in range(1, _PLACES + 1)]
        return _ChoiceCells(
            self._cells(key, name, codec.labels),
            codec,
            relation,
            self._cells((key, "related"), name, related) if relation else 0,
            self._cells((key, "places"), name, places) if kind == CARD and rule.hidden else 0,
        )

    def cells_for(self, site: AskSite, offer: Offer) -> MoveCells | None:
        """None for a plugin's move that it didn't declare. A plugin's offers are made in play, and go by name."""
        return self._move_cells[site.number].get(offer.rule.name if site.question else offer.entry)

    def of_view(self, v: Slots, seat: int, known: Known, watch: TermWatch) -> Sparse:
        """The features of the view of a seat that is being asked, and that knows these cards."""
        view = self._encoder.sparse(v, seat, known)
        for cell, formula in self._view_terms[v[SITE]]:
            put(view, cell, watch.amount(cell, formula, v, seat, ()))
        return view

    def of_choice(
        self, v: Slots, site: AskSite, seat: int, moves: Sequence[WeighedMove], rng: Random, watch: TermWatch
    ) -> tuple[Sparse, list[Sparse]]:
        """The features of the seat's view, and those of each move."""
        known = knowledge.known_flags(v, seat)
        view = self.of_view(v, seat, known, watch)
        rows: list[Sparse] = []
        groups: list[int] = []
        words: list[int] = []
        guess = None
        for offer, values, is_usual in moves:
            row: Sparse = []
            rows.append(row)
            put(row, self._usual_cell, UNIT if is_usual else 0)
            cells = self.cells_for(site, offer)
            if cells is None:
                put(row, self._other_cell + len(offer.rule.name) % _OTHER_MOVES, UNIT)
                continue
            put(row, cells.name_cell, UNIT)
            for index, choice in enumerate(cells.choice_cells):
                if values[index] is not None:
                    if choice.relation and not groups:
                        groups, words = self._relations.groups_for(v, seat), self._relations.words_for(v, seat)
                    self._write_choice(row, choice, values[index], v, seat, known, words, groups)
        first = 0
        while first < len(moves):
            offer, last = moves[first].offered_as, first + 1
            while last < len(moves) and moves[last].offered_as is offer:
                last += 1
            cells = self.cells_for(site, offer)
            for term in cells.term_cells if cells else ():
                seen, choices = v, [move.chosen_values for move in moves[first:last]]
                if term.on_a_sample:
                    guess = guess or determinization.sample(v, self._all_sites, seat, rng)
                    seen, choices = guess[0], [tuple(map(guess[1], each, offer.rule.types)) for each in choices]
                amounts = [watch.amount(term.first_cell, term.term_code, seen, seat, each) for each in choices]
                _write_term(rows, first, term, amounts)
            first = last
        v[WORK] = limits.WORK
        return view, rows

    def _write_choice(
        self,
        row: Sparse,
        choice: _ChoiceCells,
        value: Any,
        v: Slots,
        seat: int,
        known: Known,
        words: list[int],
        groups: list[int],
    ) -> None:
        choice.codec.encode(row, choice.first_cell, value, seat, known)
        if choice.relation == _WORD:
            self._relations.relate_word(row, choice.relation_cell, value, groups)
        elif choice.relation:
            for card in (value,) if choice.relation == _CARD else value:
                if known[card]:
                    self._relations.relate_card(row, choice.relation_cell, card, words, groups)
        if choice.place_cell and (place := knowledge.position_for(v, value, seat)) <= _PLACES:
            put(row, choice.place_cell + place - 1, UNIT)


def _write_term(rows: list[Sparse], first: int, term: _TermCell, amounts: list[int]) -> None:
    """Write a term for several moves of one kind. One that ranks them also says how far each is behind the best."""
    top = max(amounts) if term.gap_cell else -LARGEST
    for index, amount in enumerate(amounts):
        put(rows[first + index], term.first_cell, amount)
        if term.gap_cell:
            put(rows[first + index], term.gap_cell, top - amount)


def worked_out(formula: Formula, v: Slots, seat: int, values: Values) -> int:
    """A term's amount, which is 0 where it has no value."""
    try:
        return _amount(formula, v, seat, values)
    except Exception:  # The ruleset asks for it only where it makes sense.
        return 0


def _amount(formula: Formula, v: Slots, seat: int, values: Values) -> int:
    v[WORK] = limits.WORK
    found = formula(v, seat, values[0]) if len(values) == 1 else formula(v, seat, *values)
    return 0 if found is None else amount_of(found + 0)
