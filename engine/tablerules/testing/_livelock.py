"""The search for a livelock: a game that never ends when one strategy plays every seat.

That may be one game in a hundred, so many are played, and fast: in the plain build, with no checks on the way. A game
that reaches the limit on moves is taken to be a livelock.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablerules._ai.bots.cost_model import cost_model_of
from tablerules._ai.bots.strategies import chooser
from tablerules._base import limits, randomness
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.model.slots import ACTORS, MOVES
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.primitives.moves import draw
from tablerules._runtime.state.position import Position

_SHOWN = 12


class Livelock(NamedTuple):
    """A game that a strategy didn't finish, and how to set it up again."""

    strategy: str
    players: int
    seed: int
    moves: tuple[tuple[int, str], ...]
    """The seat and text of its last few."""


class FaultInPlay(Exception):
    """A game in the search for a livelock has raised `cause`."""

    def __init__(self, cause: Exception, players: int, seed: int) -> None:
        self.cause, self.players, self.seed = cause, players, seed


def find_livelock(game: CompiledGame, counts: Sequence[int], seeds: range, steps: float) -> Livelock | None:
    """The first livelock found, or None.

    Each strategy plays itself on the first seed, and on the rest until the budget of `steps` is spent, as the bots'
    `CostModel` prices them. `counts` are the numbers of players to take in turn.
    """
    for index, seed in enumerate(seeds):
        for strategy in game.model.strategies:
            moves, livelock = _played(game, strategy, counts[-1 - index % len(counts)], seed)
            if livelock:
                return livelock
            steps -= moves * cost_model_of(game, counts[-1], strategy).price if len(seeds) > 1 else 0
        if steps < 0:
            break
    return None


def _played(game: CompiledGame, strategy: str, players: int, seed: int) -> tuple[int, Livelock | None]:
    """Play one game with the strategy in every seat. Returns how many moves it took, and the livelock if it is one."""
    program, rng = game.program(players, False), randomness.generator(seed, "circles")
    v, bot = game.slots(program, seed), chooser(program, strategy, rng)
    try:
        with faults_explained():
            program.play_out(v, program.start, [bot] * players, lambda: rng, limits.MOVES)
    except Exception as error:
        raise FaultInPlay(error, players, seed) from error
    if not v[ACTORS]:
        return v[MOVES], None
    now, moves = Position(program, v, [""] * players), list[tuple[int, str]]()
    while now.actors and len(moves) < _SHOWN:
        move = now.chosen(bot, now.actors[draw(rng, len(now.actors))])
        moves.append((move.seat, move.text()))
        now = now.after(move)
    return v[MOVES], Livelock(strategy, players, seed, tuple(moves))
