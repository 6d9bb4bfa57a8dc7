"""One seeded game of the conformance test."""

from __future__ import annotations

from collections import Counter
from random import Random

from tablerules import _chance, _limits
from tablerules._bots import StrategyBot
from tablerules._check.ir import Part
from tablerules._game.game import Game
from tablerules._runtime.program import faults_explained
from tablerules._runtime.slots import MOVES, SITE
from tablerules._runtime.state import Move, State
from tablerules.testing import _checks, _leaks
from tablerules.testing._checks import Broken, check_same, position, uncounted, with_slots

WATCHED = 300
"""How many moves are checked one by one. The rest of a game is played at full speed."""
LONG = 5_000
"""A game that passes this many moves is long, and other bots are given the chance to finish it."""


class Trial:
    """All that it does follows from the game, the number of players and the seed."""

    def __init__(self, game: Game, players: int, seed: int, watched: int = WATCHED) -> None:
        self.game, self.players, self.seed, self.watched = game, players, seed, watched
        strategies = game.strategies
        self.bot = strategies[seed // 3 % len(strategies)] if strategies and seed % 3 == 2 else "random"
        self.moves: list[tuple[int, str]] = []
        self.length = 0
        self.counts: Counter[Part] = Counter()
        self._playing, self._probing = (_chance.generator(seed, purpose) for purpose in ("playing", "probing"))

    def run(self) -> None:
        state = self.game._start(self.players, self.seed, counts=self.counts)
        plain = self.game._start(self.players, self.seed, log=False)
        start, bot, rng = uncounted(state), StrategyBot(self.bot), self._playing
        asks: Counter[int] = Counter()
        while True:
            _checks.check_pieces(state)
            check_same(position(state), position(plain), "builds differ", "the game goes another way without a log")
            if state.over or len(self.moves) >= self.watched:
                break
            move = bot.choose(state.window(rng.choice(state.actors)), rng)
            asks[state._v[SITE]] += 1
            # The first time at each ask, and then less and less often.
            if self._probing.random() * asks[state._v[SITE]] < 1:
                self._look_closely(uncounted(state), plain, move)
            self.moves.append((move._seat, str(move)))
            state.play(move)
            plain.play(_checks.typed(plain, str(move), move._seat))
        self._check_end(self._finished(plain, self.bot, rng))
        self._check_end(state)
        if self.seed % 4 == 0:
            self._check_simulation(start)

    def _look_closely(self, state: State, plain: State, move: Move) -> None:
        rng, mover = self._probing, move._seat
        texts = _checks.near_misses(state, _checks.check_moves(state, move, rng), rng)
        _checks.check_refusals(state, mover, _checks.verdicts(state, mover, texts))
        _checks.check_copy(state, move)
        for seat in dict.fromkeys([mover, rng.randrange(self.players)]):
            _checks.check_json(state, seat)
            check_same(state.view(seat), plain.view(seat), "builds differ", "a view is different without a log")
            sample = _leaks.check_sample(state, seat, texts, rng)
            _leaks.check_next_move(state, seat, move, rng)
        # One sample in a game is played to the end, and the others just far enough to show that they can be.
        sample = State(plain._program, sample._v, plain._names)
        if len(self.moves) == self.seed % 5:
            sample = self._finished(sample, self.bot, rng, measured=False)
        else:
            sample.play_out(rng, 5)
        _checks.check_pieces(sample)

    def _finished(self, state: State, bot: str, rng: Random, measured: bool = True) -> State:
        """Play is endless only if neither the ruleset's own strategies nor a great many random moves can end it."""
        stages = [(bot, LONG), *((each, LONG) for each in self.game.strategies if each != bot)]
        for each, most in [*stages, ("random", _limits.MOVES)]:
            state = _played_on(state, each, rng, most)
            if state.over:
                self.length = state._v[MOVES] if measured else self.length
                return state
        phase = state._program.sites[state._v[SITE]].phase
        raise Broken("endless play", f"after {state._v[MOVES]:,} moves by bots the game is still in `{phase}`")

    def _check_end(self, state: State) -> None:
        _checks.check_pieces(state)
        _checks.check_json(state, self.seed % self.players)

    def _check_simulation(self, start: State) -> None:
        """In a simulation, random bots play from inside the compiled code. That must be the same game too."""
        plain = State(start._program.plain(), start._v, start._names)
        fast = _played_on(plain, "random", Random(self.seed), self.watched)
        if fast.over:
            slow = _played_on(start, "random", Random(self.seed), self.watched + LONG)
            check_same(position(slow), position(fast), "builds differ", "a simulation goes another way with a log")


def _played_on(state: State, bot: str, rng: Random, most: int) -> State:
    program, v = state._program, state._v[:]
    seats = [rng if bot == "random" else program.chooser(bot, rng)] * state.players
    with faults_explained():
        program.play_out(v, None, seats, lambda: rng, v[MOVES] + most)
    return with_slots(state, v)
