"""The last moves of a game, kept so that a seat can infer from them if it ever asks for a sample.

Inference is lazy, so a game that is never sampled pays only for a linked list. A seat's first sample replays the moves
since the last deal, and the result is cached at each move, so that later ones replay only what is new.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tablerules._runtime.inference.determinization import Determinizer
from tablerules._runtime.inference.hand_constraints import HandConstraints
from tablerules._runtime.inference.observation import Made, MoveObserver, Replay
from tablerules._runtime.model.slots import FIRST_OF_TABLE, MOVES, SHUFFLE_STREAM, Slots
from tablerules._runtime.primitives.program import Program

__translated__ = True  # To WebAssembly: see docs/native.md.

KEPT = 200
"""A seat's first sample goes back at least this many moves."""


@dataclass(slots=True, eq=False)
class Trail:
    """One link in the list of recent moves, with what each seat has inferred up to it.

    It is a move, or with none the setting up, from the slots `before` to `v`. A sample's trail starts from neither.
    """

    v: Slots
    before: Slots | None = None
    made: Made | None = None
    earlier: Trail | None = None
    length: int = 0
    hands: dict[int, dict[int, HandConstraints]] = field(default_factory=dict)
    """For each seat that has asked, what it can tell of the hands."""
    determinizers: dict[int, Determinizer] = field(default_factory=dict)
    replay: Replay | None = None
    """The move played again, kept for the seats that have yet to ask."""

    def leads_to(self, v: Slots) -> bool:
        """Whether the trail ends at these slots. It doesn't once the game has gone on without it, as in a rollout."""
        return v is self.v or (v[MOVES] == self.v[MOVES] and v[FIRST_OF_TABLE:] == self.v[FIRST_OF_TABLE:])

    def determinizer(self, program: Program, seat: int) -> Determinizer:
        """The seat's `Determinizer` at this point, made on first use."""
        if seat not in self.determinizers:
            self.determinizers[seat] = Determinizer(self.v, program.sites, seat, self.constraints_for(seat, program))
        return self.determinizers[seat]

    def into(self, sample: Slots, seat: int) -> Trail:
        """A new trail for the seat's sample, which keeps what that seat has inferred.

        The other seats start with nothing, as the true past is not the sample's past.
        """
        return Trail(sample, hands={seat: self.hands.get(seat, {})})

    def constraints_for(self, seat: int, program: Program) -> dict[int, HandConstraints]:
        """The seat's constraints on each hidden hand, by pile, replaying the moves that it has not yet gone over."""
        unread, trail = list[Trail](), self
        while seat not in trail.hands and trail.before:
            unread.append(trail)
            if trail.earlier is None or trail.deals_afresh(program):
                break
            trail = trail.earlier
        hands = trail.hands.get(seat, {})
        for trail in reversed(unread):
            # wasm: what the seat infers is worked out in Python first, and passed in.
            hands = trail.hands[seat] = MoveObserver(trail.replayed(program), seat, hands).after()
            trail.replay = trail.replay if len(trail.hands) < program.setup.players else None
        return hands

    def replayed(self, program: Program) -> Replay:
        assert self.before
        if self.replay is None:
            # wasm: only inference replays a move, and that is done in Python.
            self.replay = Replay(program.with_log(), self.before, self.made)
        return self.replay

    def deals_afresh(self, program: Program) -> bool:
        """Whether every hand was empty at a shuffle in this move, so that nothing earlier tells of any of them."""
        if not self.before or self.before[SHUFFLE_STREAM] == self.v[SHUFFLE_STREAM]:
            return False
        # wasm: only inference asks this, and that is done in Python.
        shuffles = [look.v for look in self.replayed(program).looks if look.shuffled]
        return any(not any(v[hand] for hand in program.setup.hands) for v in shuffles)


def extended(trail: Trail | None, before: Slots, made: Made, v: Slots) -> Trail:
    """The trail with one more move. It starts anew if it doesn't lead to `before`, and is trimmed when long."""
    if trail is None or not trail.leads_to(before):
        return Trail(v, before, made)
    if trail.length >= 2 * KEPT:
        trail = _last(trail, KEPT)
    return Trail(v, before, made, trail, trail.length + 1)


def _last(trail: Trail, moves: int) -> Trail:
    kept = [trail]
    while len(kept) < moves and kept[-1].earlier:
        kept.append(kept[-1].earlier)
    trail = replace(kept.pop(), earlier=None, length=0)  # wasm: a search seldom goes so deep, and Python redoes it.
    for length, each in enumerate(reversed(kept), 1):
        trail = replace(each, earlier=trail, length=length)  # wasm: as above.
    return trail
