"""One seeded game of the conformance test."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from random import Random

from tablerules._ai.bots import StrategyBot
from tablerules._ai.bots.strategies import chooser
from tablerules._base import limits, randomness
from tablerules._base.errors import Place
from tablerules._compiler.ir.ir import Part
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.model.slots import EVENTS, MOVES, SITE, Slots
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.primitives.moves import MoveRule, draw
from tablerules._runtime.state import breakdowns
from tablerules._runtime.state.moments import moments
from tablerules._runtime.state.position import LegalMove
from tablerules._runtime.state.state import Move, State, choice_of, position_of
from tablerules.testing import _breakdowns, _checks, _leaks
from tablerules.testing._checks import InvariantError, check_same, snapshot, uncounted, with_slots

WATCHED = 200
"""How many of a game's first moves are checked one by one. So are its last few."""
_GLANCED = 50
"""The same, in three games of four."""
_STRIDE = 10
LONG = 5_000
"""A game that passes this many moves is long, and other bots are given the chance to finish it."""


class Trial:
    """One game by bots, with invariants checked on the way. `run` raises at the first problem.

    The first moves, up to `watched`, and the last few are made in both the traced and the plain build, which must agree
    (differential testing). At some of those, it also probes the position for leaks, misread moves and faulty copies.
    All that it does follows from the game, the number of players and the seed.

    Unless it is `counted`, the middle of a long game is played without counting what comes up, which is faster.
    """

    def __init__(self, game: Game, players: int, seed: int, watched: int = WATCHED, counted: bool = True) -> None:
        self.game, self.players, self.seed, self.watched, self.counted = game, players, seed, watched, counted
        strategies = game.strategies
        self.bot = strategies[seed // 3 % len(strategies)] if strategies and seed % 3 == 2 else "random"
        self.moves: list[tuple[int, str]] = []
        """The seat and text of each move since the last that was not watched."""
        self.length = 0
        self.counts: Counter[Part] = Counter()
        self.probing = False
        """Whether it is trying other moves and deals, aside from the game itself."""
        self._looks, self._thorough = 0, seed % 4 == 0
        self._steps: set[Place | None] = set()
        self._staging = randomness.generator(seed, "scenes")
        self._tried: set[MoveRule] = set()
        self._playing, self._probing = (randomness.generator(seed, purpose) for purpose in ("playing", "probing"))

    def run(self) -> None:
        state = compiled(self.game).start(self.players, self.seed, counts=self.counts, hints=False)
        plain = compiled(self.game).start(self.players, self.seed, log=False, hints=False)
        start = uncounted(state)
        _breakdowns.check_sums(None, position_of(state), self.seed % self.players)
        self._watch(state, plain, self.watched if self._thorough else min(self.watched, _GLANCED))
        if not state.over:
            v = self._near_the_end(state if self.counted else plain)
            state, plain = (State(replace(position_of(each), v=v, past=None, replay="")) for each in (state, plain))
            self._watch(state, plain, 2 * _STRIDE)
        end = self._finished(plain, self._playing)
        self.length = position_of(end).v[MOVES]
        _checks.check_pieces(end)
        _checks.check_json(state, self.seed % self.players)
        if self._thorough:
            self._check_simulation(start)

    def _watch(self, state: State, plain: State, most: int) -> None:
        """Make the same moves in both builds, checking each."""
        bot, rng = StrategyBot(self.bot), self._playing
        asks: Counter[int] = Counter()
        while True:
            _checks.check_pieces(state)
            check_same(snapshot(state), snapshot(plain), "builds differ", "the game goes another way without a log")
            if state.over or len(self.moves) >= most:
                return
            actors = state.actors
            move = bot.choose(state.window(actors[draw(rng, len(actors)) if len(actors) > 1 else 0]), rng)
            asks[position_of(state).v[SITE]] += 1
            # Less and less often at each ask; in a thorough game, always the first time.
            if self._probing.random() * asks[position_of(state).v[SITE]] < (1 if self._thorough else 1 / 3):
                self.probing = True
                # Going over the earlier moves for a sample is slow, so only some games do.
                self._probe(uncounted(state, infers=self.seed % 10 == 0 and len(self.moves) < 16), plain, move)
                self.probing = False
            self.moves.append((choice_of(move).seat, str(move)))
            self.length = position_of(state).v[MOVES] + 1
            before = state.copy()
            state.play(move)
            self._probe_scoring(before, state, move)
            plain.play(_checks.parse_legal_move(plain, str(move), choice_of(move).seat))

    def _probe_scoring(self, before: State, after: State, move: Move) -> None:
        """Scenes and scorings are too rare to be probed by chance, so one is probed if it runs a step first."""
        past = position_of(after).past
        steps = {each.place for each in past.happenings if each.kind == "step"} if past else set()
        is_new, self._steps = not steps <= self._steps, self._steps | steps
        then, made = position_of(before), position_of(after)
        if is_new or self._thorough:
            _breakdowns.check_sums(then, made, len(self.moves) % self.players)
        if is_new and (breakdowns.of_move(made, made.readers(None)) or moments(then, made)):
            self.probing, now = True, position_of(uncounted(before))
            seat = self._staging.randrange(self.players)
            _leaks.check_next_move(now, seat, choice_of(move)._replace(v=now.v), self._staging)
            self.probing = False

    def _near_the_end(self, state: State) -> Slots:
        """Play on in strides and go back to the start of the last, so that the ending can be watched too."""
        self.moves = []
        while True:
            self.length, luck = position_of(state).v[MOVES], self._playing.getstate()
            later = _played_on(state, self.bot, self._playing, _STRIDE)
            if later.over or self.length >= LONG:
                self._playing.setstate(luck)
                return position_of(state).v
            _checks.check_pieces(later)
            state = later

    def _probe(self, state: State, plain: State, move: Move) -> None:
        """Probe a position: run the checks of `_checks` and `_leaks` on it, and play on from a sample of it."""
        rng, mover = self._probing, choice_of(move).seat
        texts = _checks.near_misses(state, _checks.check_moves(state, move, rng), rng)
        judged = _checks.verdicts(state, mover, texts)
        _checks.check_refusals(state, mover, judged)
        _checks.check_copy(state, move)
        for seat in dict.fromkeys([mover, rng.randrange(self.players)]):
            _checks.check_json(state, seat)
            check_same(state.view(seat), plain.view(seat), "builds differ", "a view is different without a log")
            if seat != mover:
                judged = _checks.verdicts(state, seat, texts) if seat in state.actors else {}
            sample = _leaks.check_sample(state, seat, judged, rng)
            _leaks.check_next_move(position_of(state), seat, choice_of(move), rng)
        # A move that is one among many is seldom chosen, so each kind is tried once in a game whatever is chosen.
        now = position_of(state)
        for offer in now.site.offered(now.v, mover):
            if offer.rule not in self._tried and (values := next(offer.rule.legal(now.v, mover), None)) is not None:
                self._tried.add(offer.rule)
                _leaks.check_next_move(now, (mover + 1) % self.players, LegalMove(now.v, mover, offer, values), rng)
        # One sample in a game is played on, in some games to the end, and the others just far enough to start.
        sample = State(position_of(sample).plain())
        self._looks += 1
        dealt = position_of(sample)
        if any(next(dealt.legal(actor), None) is None for actor in dealt.actors):
            return  # So few hands would let another player move that none was dealt. The true one has a move.
        if self._looks == 1 + self.seed % 3:
            sample = self._finished(sample, rng) if self._thorough else _played_on(sample, "random", rng, _GLANCED)
        for _ in range(2):
            if not sample.over:
                sample.play(sample.random_move(rng, rng.choice(sample.actors)))
        _checks.check_pieces(sample)

    def _finished(self, state: State, rng: Random) -> State:
        """Play the game to its end, or raise `InvariantError`.

        Play is endless only if neither the ruleset's own strategies nor a great many random moves can end it.
        """
        for bot in dict.fromkeys([self.bot, *self.game.strategies]):
            state = _played_on(state, bot, rng, LONG)
        state = _played_on(state, "random", rng, limits.MOVES)
        if not state.over:
            phase = position_of(state).program.sites[position_of(state).v[SITE]].phase
            raise InvariantError(
                "endless play", f"after {position_of(state).v[MOVES]:,} moves by bots the game is still in `{phase}`"
            )
        return state

    def _check_simulation(self, start: State) -> None:
        """Check that random bots, which in a simulation play inside the compiled code, play alike in both builds."""
        plain = State(position_of(start).plain())
        slow, fast = (_played_on(each, "random", Random(self.seed), self.watched) for each in (start, plain))
        check_same(snapshot(slow), snapshot(fast), "builds differ", "a simulation goes another way with a log")


def _played_on(state: State, bot: str, rng: Random, most: int) -> State:
    """A new state, after `bot` has made up to `most` more moves for every seat, with no checks."""
    program, v = position_of(state).program, position_of(state).v[:]
    seats = [rng if bot == "random" else chooser(program, bot, rng)] * state.players
    with faults_explained():
        program.play_out(v, None, seats, lambda: rng, v[MOVES] + most)
    v[EVENTS] = None
    return with_slots(state, v)
