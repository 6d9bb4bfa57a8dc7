"""The extensive form of a game with secrets: every way that it can go, and each seat's information sets.

The traced build is played through every move and every outcome of chance. Two positions are in one information set if
the seat's log, view, legal moves and own earlier choices are the same, so it has perfect recall. Only the endings are
kept, which is all that `cfr` needs.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import count, islice
from random import Random

from tablerules._ai.solver.problem import BEST, Problem, TooLarge
from tablerules._ai.solver.transitions import StaticAnalysis
from tablerules._base import randomness
from tablerules._compiler.ir import chance_nodes
from tablerules._runtime.model.slots import ACTORS, SITE, Slots
from tablerules._runtime.primitives.answers import commit
from tablerules._runtime.state.position import LegalMove, Position

_BEYOND_COUNTING = 10**30
_MOST_DRAWS = 100
"""Between two moves. More is a loop that rolls until something comes up, whose tree has no end."""


@dataclass
class InformationSets:
    """One seat's information sets, and the moves in each.

    A situation is an information set: all that the seat knows when it is asked. A line is a move in one (a sequence, in
    sequence form), and line 0 is no move. `texts` has each line's move.
    """

    situations: dict[tuple[str, int], int] = field(default_factory=dict)
    """By what is known and the line that led there, the first of its own lines."""
    texts: list[str] = field(default_factory=lambda: [""])


def check_size(problem: Problem, analysis: StaticAnalysis) -> None:
    """Refuse a game whose tree is too large, by Knuth's estimate.

    That multiplies up the branches along a random game, which is on average how many games there are. The median of
    five is used.
    """
    program, rng, sizes = problem.game.builds.rebuilt(analysis.statements, problem.players, False), Random(0), []
    for _ in range(5):
        size, v = 1, analysis.widened(problem.game.slots(program, 0))

        def draw(odds: int | Sequence[int]) -> int:
            nonlocal size
            size *= (bound := odds if isinstance(odds, int) else len(odds))
            return rng.randrange(bound)

        chance_nodes.resume(program, v, program.start, draw)
        for _ in range(500):
            if not v[ACTORS] or size > _BEYOND_COUNTING:
                break
            site, seat = program.sites[v[SITE]], v[ACTORS][0]
            moves = list(islice(site.legal(v, seat), 200))
            move = moves[draw(len(moves)) if problem.seats[seat] in (BEST, "random") else rng.randrange(len(moves))]
            chance_nodes.resume(program, v, commit(v, site, seat, *move), draw)
        if v[ACTORS] or size > _BEYOND_COUNTING:
            raise _too_large(problem, analysis, f"can go in more than {_roughly(min(size, _BEYOND_COUNTING))} ways")
        sizes.append(size)
    if (size := sorted(sizes)[2]) > 3 * problem.budget.histories:
        limit = f"{problem.budget.histories:,}"
        raise _too_large(problem, analysis, f"can go in about {_roughly(size)} ways; the limit is {limit}")


def _too_large(problem: Problem, analysis: StaticAnalysis, size: str) -> TooLarge:
    return problem.too_large(f"it has secrets ({analysis.secret}), and {size}")


def _roughly(number: int) -> str:
    digits = str(number)
    return f"10^{len(digits) - 1}" if len(digits) > 9 else f"{round(number, 2 - len(digits)):,}"


class GameTree:
    """A whole game, enumerated depth first, as its endings and each seat's information sets (`choices`).

    `endings` gives the odds of each set of payoffs, by the last line of each seat, if the seats play to reach it.
    """

    def __init__(self, problem: Problem, analysis: StaticAnalysis) -> None:
        self._problem, self._analysis, self.size = problem, analysis, 0
        analysis.plugins.hold_to_it()
        self._program = program = problem.game.builds.rebuilt(analysis.statements, problem.players, True)
        self.choices = [InformationSets() for _ in problem.seats]
        self.endings: Counter[tuple[tuple[int, ...], tuple[float, ...]]] = Counter()
        payoffs = problem.payoffs(program)

        def start(draw: randomness.Draw) -> Position:
            chance_nodes.resume(program, v := analysis.widened(problem.game.slots(program, 0)), program.start, draw)
            return Position(program, v, _names(problem.players)).advanced_to(v)

        waiting = [(*each, (0,) * problem.players, ("",) * problem.players) for each in self._outcomes(start, 1.0)]
        while waiting:
            odds, position, lines, heard = waiting.pop()
            if not position.actors:
                self.endings[lines, payoffs(position.v)] += odds  # type: ignore[assignment]
                continue
            heard = tuple(_log_digest(each, position, seat) for seat, each in enumerate(heard))
            first = position.actors[:1] if position.site.is_sealed(position.v) else position.actors
            for seat in first:
                for share, move, line in self._moves(position, seat, lines[seat], heard[seat]):
                    onward = (*lines[:seat], line, *lines[seat + 1 :])
                    outcomes = self._outcomes(_playing(position, move), odds * share / len(first))
                    waiting += [(*each, onward, heard) for each in outcomes]

    def _outcomes(self, run: Callable[[randomness.Draw], Position], odds: float) -> Iterator[tuple[float, Position]]:
        def limited(draw: randomness.Draw) -> Position:
            made = count(1)

            def counted(odds: int | Sequence[int]) -> int:
                if (odds if isinstance(odds, int) else len(odds)) > 1 and next(made) > _MOST_DRAWS:
                    raise _too_large(
                        self._problem, self._analysis, f"chance can come up over {_MOST_DRAWS} times on end"
                    )
                return draw(odds)

            return run(counted)

        for some, among, position in randomness.enumerate_draws(limited):
            self.size += 1
            if self.size % 1_000 == 0:
                self._problem.progress("states", self.size)
            if self.size > (most := self._problem.budget.histories):
                raise _too_large(self._problem, self._analysis, f"more than {most:,} ways to reach a position")
            yield odds * some / among, position

    def _moves(self, position: Position, seat: int, line: int, heard: str) -> list[tuple[float, LegalMove, int]]:
        """Each move that the seat may make, with its weight and the seat's line after it."""
        moves = [
            LegalMove(position.v, seat, *each)
            for each in self._problem.moves(self._program, position.v, position.site, seat)
        ]
        if self._problem.seats[seat] != BEST:
            return [(1 / len(moves), move, line) for move in moves]
        own, by_text = self.choices[seat], dict(sorted((move.text(), move) for move in moves))
        first = own.situations.setdefault(
            (_knowledge_digest(heard, position, seat, list(by_text)), line), len(own.texts)
        )
        if first == len(own.texts):
            own.texts += by_text
        return [(1.0, move, first + index) for index, move in enumerate(by_text.values())]


def _playing(position: Position, move: LegalMove) -> Callable[[randomness.Draw], Position]:
    def run(draw: randomness.Draw) -> Position:
        v: Slots = position.v[:]
        v[randomness.SEED] = draw
        return replace(position, v=v).after(move)

    return run


def _names(players: int) -> tuple[str, ...]:
    return tuple(str(seat + 1) for seat in range(players))


def _digest(*items: object) -> str:
    return blake2b(json.dumps(items, sort_keys=True, default=dict).encode(), digest_size=12).hexdigest()


def _log_digest(before: str, position: Position, seat: int) -> str:
    """A rolling digest of the seat's whole log, given the digest from before the last move."""
    latest = position.events(1 << seat, since=position.past.before if position.past else None)
    return _digest(before, [(event.text, event.data) for event in latest])


def _knowledge_digest(heard: str, position: Position, seat: int, texts: list[str]) -> str:
    # A score that counts hidden things is meant for the end, and no player should read secrets from it.
    return _digest(heard, position.view(seat) | {"scores": None}, texts)


def information_set_key(position: Position, seat: int, texts: list[str]) -> str:
    """The key of the seat's information set in a real game, as the tree has it. `texts` are its legal moves."""
    heard, position = "", replace(position, names=_names(len(position.names)))
    for past in reversed(list(position.pasts())):
        heard = _log_digest(heard, replace(position, past=past), seat)
    return _knowledge_digest(heard, position, seat, sorted(texts))
