"""A seat's view as a vector of fixed length, for the learner and for the PettingZoo environment.

Seats are counted from the viewer's, so one vector means the same to every player. Nothing is read that the seat can't
see: a pile gives its size and the cards that the seat knows, and a hidden variable gives nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tablerules._ai.learning.cells import FEW_FACES, UNIT, Codec, Codecs, Known, Sparse, amount_of, put, whose
from tablerules._base import limits
from tablerules._base.value_types import PLAYER, PLAYERS
from tablerules._compiler.ir import ir
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.model.setup import Spot, Thing, bits
from tablerules._runtime.model.slots import ACTORS, CURRENT, MOVES, POOLS, SITE, WORK, Slots
from tablerules._runtime.primitives.things import in_sight
from tablerules._runtime.visibility import knowledge

if TYPE_CHECKING:
    import numpy as np

__translated__ = True  # To WebAssembly: see docs/native.md.


class _ValueCells(NamedTuple):
    """Where a variable or some dice are written, and how."""

    source: Spot
    first_cell: int
    codec: Codec


class _PileCells(NamedTuple):
    """Where a pile's size, its known cards and their order are written. 0 stands for nowhere."""

    pile: int
    size_cell: int
    cards_cell: int
    order_cell: int


class ViewEncoder:
    """Writes what one seat can see into `size` cells, which `labels` names.

    A pile has, for each face, how many the seat knows to be there, and how far the first of those is from the top. A
    `summary` is less to learn from: it has cards by their attributes, and of a large deck only the seat's own piles
    and the top of the rest.
    """

    def __init__(self, game: CompiledGame, players: int, summary: bool = False) -> None:
        program = game.program(players, False)
        setup = self._setup = program.setup
        self.codecs, self._is_summary, self.labels = Codecs(game.model, setup, summary), summary, list[str]()
        self._card_codec, self._seats = self.codecs.card, players
        self._seat_codec, self._seats_codec = self.codecs.of_type(PLAYER), self.codecs.of_type(PLAYERS)
        self._seat_cell = self._cells("seat", [f"is {seat + 1}" for seat in range(players)])
        self._moves_cell = self._cells("moves made")
        self._current_cell = self._cells("current", self._seat_codec.labels)
        self._actors_cell = self._cells("asked", self._seats_codec.labels)
        phases = {phase: self._cells(f"during {phase}") for phase in dict.fromkeys(s.phase for s in program.sites)}
        self._site_cells = [phases[site.phase] for site in program.sites]
        everybody = [whose(distance) for distance in range(players)]
        self._used_cells = [(slot, self._cells(f"{name} used by", everybody)) for name, slot in program.limits.items()]
        scores = game.model.scores
        self._open_scores = program.scores if scores and scores.body.secret != ir.HIDDEN else None
        self._scores_cell = self._cells("score of", everybody if self._open_scores else ())
        first_cards = {face.order: card for card, face in enumerate(setup.faces)}
        self._has_few_faces = len(first_cards) <= FEW_FACES
        numbers = {order: number for number, order in enumerate(first_cards)}
        self._first_cards, self._face_number = list(first_cards.values()), [numbers[face.order] for face in setup.faces]
        self._like_card = [first_cards[face.order] for face in setup.faces]
        self._value_cells: list[list[_ValueCells]] = [[] for _ in range(players)]
        self._pile_cells: list[list[_PileCells]] = [[] for _ in range(players)]
        for thing in setup.things:
            self._lay_out(thing)
        self._owned = [
            [slot for slot in setup.piles if setup.spots[slot].owner == who] for who in [*range(players), None]
        ]
        has_holdings = self._has_few_faces and len(self._owned[0]) > 1
        self._holding_cells = [self._cells(f"{who} owns", self._card_codec.labels) for who in everybody * has_holdings]
        self.size = len(self.labels)

    def _cells(self, name: str, parts: Sequence[str] = ("",)) -> int:
        """Add a cell for each part, and give the first one's index."""
        first = len(self.labels)
        self.labels += [f"{name} {part}".strip() for part in parts]
        return first

    def _lay_out(self, thing: Thing) -> None:
        for distance, name, spots in self._instances(thing):
            if thing.kind != "pile":
                codec = self.codecs.of_type(thing.type, is_small=thing.kind == "dice")
                first = self._cells(name, codec.labels)
                for own, spot in zip(self._value_cells, spots, strict=True):
                    own.append(_ValueCells(spot, first, codec))
                continue
            if spots[0].number < 2 or not self._is_summary:  # A summary has one set of cells for a whole row.
                faces, is_mine = self._card_codec.labels, thing.per_player and not distance
                size = self._cells(f"{name} size")
                lists_cards = not self._is_summary or self._has_few_faces or is_mine
                cards = self._cells(f"{name} has", faces) if lists_cards else 0
                order = 0 if thing.is_hand else self._cells(f"{name} {'top' if self._is_summary else 'depth'}", faces)
            for piles, spot in zip(self._pile_cells, spots, strict=True):
                piles.append(_PileCells(spot.slot, size, cards, order))

    def _instances(self, thing: Thing) -> Iterator[tuple[int, str, list[Spot]]]:
        """Each of a thing's instances: how far to the left its owner is, its name, and its spot for each viewer."""
        players = self._seats
        owners = thing.teams.count(players) if thing.teams else players if thing.per_player else 1
        for distance in range(owners):
            for index in range(thing.row or 1):
                slots = [thing.slot_of((seat + distance) % players, players) for seat in range(players)]
                name = f"{whose(distance)}." * thing.per_player + thing.name + f" {index + 1}" * bool(thing.row)
                yield distance, name, [self._setup.spots[slot + index * thing.width] for slot in slots]

    def vector(self, v: Slots, seat: int) -> np.ndarray[Any, Any]:
        """The seat's view, as `size` floats."""
        import numpy as np

        row = self.sparse(v, seat, knowledge.known_flags(v, seat))
        return (np.bincount(row[::2], row[1::2], self.size) / float(UNIT)).astype(np.float32)

    def sparse(self, v: Slots, seat: int, known: Known) -> Sparse:
        """The seat's view as a sparse vector."""
        row: Sparse = []
        players = self._seats
        put(row, self._seat_cell + seat, UNIT)
        put(row, self._moves_cell, UNIT * v[MOVES])
        if v[CURRENT] is not None:
            self._seat_codec.encode(row, self._current_cell, v[CURRENT], seat, known)
        if v[ACTORS]:
            self._seats_codec.encode(row, self._actors_cell, v[ACTORS], seat, known)
            put(row, self._site_cells[v[SITE]], UNIT)
        for slot, cell in self._used_cells:
            for distance in range(players):
                put(row, cell + distance, UNIT * v[slot + (seat + distance) % players])
        if self._open_scores:
            v[WORK] = limits.WORK
            for other, score in enumerate(self._open_scores(v)):
                put(row, self._scores_cell + (other + players - seat) % players, amount_of(score))
        for spot, cell, codec in self._value_cells[seat]:
            value = v[spot.slot]
            if value is not None and in_sight(v, spot, seat):
                codec.encode(row, cell, value, seat, known)
            elif spot.thing.kind == "dice" and isinstance(value, tuple):
                put(row, cell, UNIT * len(value))
        for pile, size_cell, cards_cell, order_cell in self._pile_cells[seat]:
            if cards := v[pile]:
                put(row, size_cell, UNIT * len(cards))
                if cards_cell:
                    self._write_cards(row, cards_cell, cards, known)
                if order_cell:
                    self._write_order(row, order_cell, cards, seat, known)
        if self._holding_cells:
            self._write_holdings(row, v, seat, known)
        return row

    def _write_cards(self, row: Sparse, cell: int, cards: Sequence[int], known: Known) -> None:
        """Write the known cards. Copies that lie together are written at once, since a supply may have many."""
        last, copies = 0, 0
        for card in cards:
            if known[card]:
                like = self._like_card[card]
                if copies and like != last:
                    self._card_codec.encode_known(row, cell, last, copies)
                    copies = 0
                last, copies = like, copies + 1
        if copies:
            self._card_codec.encode_known(row, cell, last, copies)

    def _write_order(self, row: Sparse, cell: int, cards: Sequence[int], seat: int, known: Known) -> None:
        if self._is_summary:
            self._card_codec.encode(row, cell, cards[-1], seat, known)
            return
        depths = {self._like_card[card]: len(cards) - at for at, card in enumerate(cards) if known[card]}
        for card, depth in depths.items():
            self._card_codec.encode_known(row, cell, card, depth)

    def _write_holdings(self, row: Sparse, v: Slots, seat: int, known: Known) -> None:
        """Write the cards in all of each player's piles, as far as the seat can tell, as in a deck-building game.

        Besides the cards that it knows, it can tell those that were mixed together and have all stayed with one owner.
        """
        held = [[card for slot in piles for card in v[slot]] for piles in self._owned]
        unknown = [bits([card for card in cards if not known[card]]) for cards in held]
        for distance, cell in enumerate(self._holding_cells):
            owner = (seat + distance) % self._seats
            untold, elsewhere = unknown[owner], 0
            for other, cards in enumerate(unknown):
                elsewhere |= 0 if other == owner else cards
            for pool in v[POOLS]:
                if not pool & elsewhere:
                    untold &= ~pool
            copies = [0] * len(self._first_cards)
            for card in held[owner]:
                copies[self._face_number[card]] += not (untold and untold >> card & 1)
            for number, count in enumerate(copies):
                if count:
                    self._card_codec.encode_known(row, cell, self._first_cards[number], count)
