"""The `best` bot, which plays a solved game."""

from __future__ import annotations

from random import Random
from typing import Any

from tablerules._ai.bots.strategies import DEFAULT, chooser
from tablerules._ai.solver import Progress, solution
from tablerules._base.errors import Fault, UsageError
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.state.state import Move, true_position


class BestBot:
    """Plays by the game's exact solution, and by the default strategy where that has no move."""

    reads_the_log = True

    def __init__(self, game: CompiledGame) -> None:
        self._game = game

    def prepare(self, players: int, progress: Progress) -> None:
        solution(self._game, players, progress=progress)

    def choose(self, window: Any, rng: Random) -> Move:
        now = true_position(window)
        solved = solution(self._game, now.program.setup.players)
        if solved.needs_log and now.past is None:
            hint = "start the game with `log=True`"
            raise UsageError(Fault("in a game with secrets, `best` needs the log of what it has seen", hint=hint))
        # Only a number that has run past the solution's horizon leaves it without a move.
        found = solved.choose(now, window.seat, rng)
        return Move(found or now.chosen(chooser(now.program, DEFAULT, rng), window.seat))
