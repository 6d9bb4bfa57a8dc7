"""The `mcts` bot: Monte Carlo search over what its seat knows, with no knowledge of any game.

Each iteration plays on a sample, so the search never meets the true hidden cards or the true future dice. The bot's own
candidates are tried on the same samples, which cancels most of the luck between them, and the worse half is dropped
after each round (sequential halving). Under each candidate grows a tree in which every seat plays for itself
(information-set search, after Cowling, Powley and Whitehouse, 2012).
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from tablerules.plugin import Window

if TYPE_CHECKING:
    from tablerules import State

ITERATIONS = 200
MOST_CANDIDATES = 64
WIDEST_NODE = 16
"""The tree stops at an ask with more moves than this, since it would seldom see one twice."""
PLAYOUT = 400
"""Moves in a playout, after which the scores stand in for the result."""
PROBES = 6
PROBE = 5_000
"""Moves in each of the few longer playouts that show whether high or low scores win."""
EXPLORATION = 0.7


class Mcts:
    """Searches ahead by playing out samples. `mcts:ITERATIONS` sets how many for each move."""

    def __init__(self, setting: str | None = None) -> None:
        if setting is not None and not (setting.isascii() and setting.isdigit() and int(setting) > 0):
            raise ValueError("after the colon goes a number of iterations, 1 or more, as in `mcts:100`")
        self.iterations = ITERATIONS if setting is None else int(setting)

    def choose(self, window: Window, rng: Random) -> Any:
        moves = _candidates(window, rng, min(MOST_CANDIDATES, max(2, self.iterations // 4)))
        search, left = _Search(window), self.iterations
        trees = {text: _Node() for text in moves}
        while len(trees) > 1:
            rounds = math.ceil(math.log2(len(trees)))
            for _ in range(max(1, left // rounds // len(trees))):
                sample, seed = window.sample(rng), rng.getrandbits(64)
                for text, tree in trees.items():
                    search.iterate(sample.copy(), text, tree, Random(seed))
                left -= len(trees)
            ranked = sorted(trees.items(), key=lambda item: -item[1].reward)
            trees = dict(ranked[: (len(ranked) + 1) // 2])
        return moves[next(iter(trees))]


def _candidates(window: Window, rng: Random, most: int) -> dict[str, Any]:
    """The legal moves by their text, or a random few. They are shuffled, so that no tie goes by the ruleset's order."""
    moves = list(islice(window.moves(), 4 * MOST_CANDIDATES + 1))
    if len(moves) > 4 * MOST_CANDIDATES:
        moves = [window.random_move(rng) for _ in range(most)]
    moves.sort(key=str)
    rng.shuffle(moves)
    # One of each name goes first, so that a lone `pass` is not crowded out by the many ways to play.
    one_of_each = {move.name: move for move in moves}
    return {str(move): move for move in islice(dict.fromkeys([*one_of_each.values(), *moves]), most)}


@dataclass(slots=True)
class _Node:
    """A move, with its total `reward` to the seat that makes it. `offered` counts the samples in which it was legal."""

    reward: float = 0.0
    visits: int = 0
    offered: int = 0
    children: dict[tuple[int, str], _Node] = field(default_factory=dict)

    def promise(self) -> float:
        return self.reward / self.visits + EXPLORATION * math.sqrt(math.log(self.offered) / self.visits)


class _Search:
    """One decision. Nothing is kept for the next, so a choice depends only on the window and the generator."""

    def __init__(self, window: Window) -> None:
        self._window, self._seat = window, window.seat
        self._direction: int | None = None

    def iterate(self, state: State, text: str, node: _Node, rng: Random) -> None:
        # After a sealed ask or a race the tree would let the others answer a move that they can't have seen.
        alone = len(state.actors) == 1
        state.play(text, self._seat)
        path = [(self._seat, node)]
        while alone and node.visits and len(state.actors) == 1:
            seat, moves = state.actors[0], list(islice(state.moves(), WIDEST_NODE + 1))
            if len(moves) > WIDEST_NODE:
                break
            move, node = _select(node, seat, moves, rng)
            state.play(move)
            path.append((seat, node))
        state.play_out(rng, PLAYOUT)
        winners = state.winners if state.over else self._leaders(state, rng)
        for seat, passed in path:
            passed.visits += 1
            passed.reward += 1 / len(winners) if seat in winners else 0

    def _leaders(self, state: State, rng: Random) -> Sequence[int]:
        """Who is ahead in an unfinished game: everybody, unless the scores are known to tell."""
        if self._direction is None:
            self._direction = _direction(self._window, rng)
        return _ahead(state.scores, self._direction)


def _select(node: _Node, seat: int, moves: Sequence[Any], rng: Random) -> tuple[Any, _Node]:
    options = [(move, node.children.setdefault((seat, str(move)), _Node())) for move in moves]
    for _, child in options:
        child.offered += 1
    untried = [option for option in options if not option[1].visits]
    return rng.choice(untried) if untried else max(options, key=lambda option: option[1].promise())


def _ahead(scores: Sequence[Any], direction: int) -> list[int]:
    top = max(direction * score for score in scores)
    return [seat for seat, score in enumerate(scores) if direction * score == top]


def _direction(window: Window, rng: Random) -> int:
    """1 if the highest score won each game that could be played to its end, -1 if the lowest did, and otherwise 0."""
    possible = {1, -1}
    for _ in range(PROBES):
        ended = window.sample(rng)
        ended.play_out(rng, PROBE)
        if ended.winners:
            possible = {each for each in possible if set(ended.winners) <= set(_ahead(ended.scores, each))}
    return sum(possible)
