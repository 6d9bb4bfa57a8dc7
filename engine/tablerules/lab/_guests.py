"""Third parties' bots as guests in the native game loop, which calls out to Python for their moves alone.

That loop keeps no log, and no trail of moves to infer from. So when a bot asks for either, the game is played again in
Python as far as it has gone, with the guests' moves as they were made. A bot that never asks never pays for that.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from random import Random

from tablerules import _wasm
from tablerules._ai.bots import PluginBot
from tablerules._ai.bots import bot as make_bot
from tablerules._base import randomness
from tablerules._base.value_types import FLAG, with_flags
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.model.slots import MOVES, RANDOMS, Slots
from tablerules._runtime.primitives.moves import Values
from tablerules._runtime.state.position import LegalMove, Position
from tablerules._runtime.state.state import Move, SeatWindow, State, choice_of, position_of
from tablerules.lab._stepping import seats_to_move, stream_of
from tablerules.plugin import Event

Choice = tuple[int, Values]
"""A move in a form that holds in either build: its place among the offers, and its choices."""


_current: ContextVar[Callable[[int], _GuestGame]] = ContextVar("guest_game")


def is_guest(game: Game, name: str) -> bool:
    """Whether the named bot is a third party's, and so is never translated."""
    return isinstance(found := make_bot(game, name), PluginBot) and not _wasm.is_translated(type(found.inner))


@contextmanager
def seated(game: Game, guests: Collection[str], seating: Callable[[int], Sequence[str]]) -> Iterator[None]:
    """Inside the `with`, `move_of` asks these bots. `seating` gives every seat's bot for a game's seed."""
    token = _current.set(lru_cache(maxsize=1)(lambda seed: _GuestGame(game, guests, seating(seed), seed)))
    try:
        yield
    finally:
        _current.reset(token)


@_wasm.called_out
def move_of(v: Slots, seat: int) -> Choice:
    """The move of the guest in this seat."""
    return _current.get()(int(v[randomness.SEED])).choose(v, seat)


class _GuestGame:
    """One game's guests and their moves. If the game is begun again, as after a trap, no bot is asked twice."""

    def __init__(self, game: Game, guests: Collection[str], seats: Sequence[str], seed: int) -> None:
        self._game, self._seats, self._seed = game, seats, seed
        self._program = compiled(game).program(len(seats), False)
        self._names = tuple(f"Player {seat + 1}" for seat in range(len(seats)))
        self._bots = {seat: self._player(seat) for seat, name in enumerate(seats) if name in guests}
        self._flags = [(slot, spot.thing.type) for slot, spot in self._program.setup.spots.items()]
        self._flags = [(slot, kind) for slot, kind in self._flags if kind.holds(FLAG)]
        self._made: dict[int, Choice | Exception] = {}
        self._logged: State | None = None

    def _player(self, seat: int) -> Callable[[SeatWindow], Move]:
        bot, rng = make_bot(self._game, self._seats[seat]), randomness.generator(self._seed, stream_of(seat))
        return lambda window: bot.choose(window, rng)

    def choose(self, v: Slots, seat: int) -> Choice:
        if v[MOVES] not in self._made:
            now = Position(self._program, self._as_in_python(v), self._names)
            try:
                move = choice_of(self._bots[seat](_GuestWindow(now, seat, self.with_log)))
                self._made[v[MOVES]] = _place_of(move, now), move.values
            except Exception as error:
                self._made[v[MOVES]] = error
        if isinstance(made := self._made[v[MOVES]], Exception):
            raise made
        return made

    def _as_in_python(self, native: Slots) -> Slots:
        v, setup = native[:], self._program.setup
        v[RANDOMS] = setup.initial[RANDOMS]
        for slot, kind in self._flags:
            v[slot] = with_flags(v[slot], kind)
        return v

    def with_log(self, moves: int) -> State:
        """The game after so many moves, in the traced build."""
        if self._logged is None or position_of(self._logged).v[MOVES] > moves:
            self._logged = compiled(self._game).start(len(self._seats), self._seed)
            self._movers = seats_to_move(self._logged, self._seed)
            self._others = {seat: self._player(seat) for seat in range(len(self._seats)) if seat not in self._bots}
        while (now := position_of(self._logged)).v[MOVES] < moves:
            seat, made = next(self._movers), self._made.get(now.v[MOVES])
            if isinstance(made, tuple):
                move = Move(LegalMove(now.v, seat, now.site.offered(now.v, seat)[made[0]], made[1]))
            else:
                move = self._others[seat](self._logged.window(seat))
            self._logged.play(move, seat)
        return self._logged


def _place_of(move: LegalMove, now: Position) -> int:
    if now.site.question:  # A plugin's offers are made in play, and perhaps made again.
        return [offer.rule.name for offer in now.site.offered(now.v, move.seat)].index(move.offer.rule.name)
    return now.site.offers.index(move.offer)


class _GuestWindow(SeatWindow):
    """A window on a position that has no past, which goes to `with_log` for whatever needs one."""

    def __init__(self, now: Position, seat: int, with_log: Callable[[int], State]) -> None:
        super().__init__(State(now), seat)
        self._now, self._with_log = now, with_log

    def sample(self, rng: Random) -> State:
        if not self._now.program.setup.hands:  # Only what is in hands can be inferred.
            return super().sample(rng)
        return self._with_log(self._now.v[MOVES]).window(self.seat).sample(rng)

    def log(self) -> list[Event]:
        return self._with_log(self._now.v[MOVES]).log(self.seat)
