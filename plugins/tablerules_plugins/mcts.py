"""The `mcts` bot: Monte Carlo search over what its seat knows, with no knowledge of any game.

Each iteration plays on a sample, so the search never meets the true hidden cards or the true future dice. The bot's own
candidates are tried on the same samples, which cancels most of the luck between them, and the worse half is dropped
after each round (sequential halving). Under each candidate grows a tree in which every seat plays for itself
(information-set search, after Cowling, Powley and Whitehouse, 2012). Where luck follows a candidate in a game with no
secret hands, a tree would seldom see one position twice, so the candidates share their later dice instead.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from tablerules.plugin import Window

if TYPE_CHECKING:
    from tablerules import State

__translated__ = True  # To WebAssembly. This has no effect in a plugin that is not bundled.

ITERATIONS = 200
MOST_CANDIDATES = 64
WIDEST_NODE = 16
"""The tree stops at an ask with more moves than this, since it would seldom see one twice."""
PLAYOUT = 400
"""Moves in a playout, after which the scores stand in for the result."""
PROBES = 6
PROBE = 5_000
"""Moves in each of the few longer playouts that show whether high or low scores win."""
SOON = 8
"""A game that random play ends within this many moves is nearly over."""
PROOFS = 100
"""What happens in this many samples out of as many is taken to be certain."""
EXPLORATION = 0.7


class Mcts:
    """Searches ahead by playing out samples. `mcts:ITERATIONS` sets how many for each move."""

    def __init__(self, setting: str | None = None) -> None:
        if setting is not None and not (setting.isascii() and setting.isdigit() and int(setting) > 0):
            raise ValueError("after the colon goes a number of iterations, 1 or more, as in `mcts:100`")
        self.iterations = ITERATIONS if setting is None else int(setting)

    def choose(self, window: Window, rng: Random) -> Any:
        moves = _candidates(window, rng)
        if len(moves) == 1:
            return next(iter(moves.values()))
        seat, view = window.seat, window.view()
        alone, side = len(view["players"]) == 1, next((team for team in view.get("teams", ()) if seat in team), [seat])
        # One who plays alone may win however the game ends, and has the score to play for.
        if not alone and (wins := _always(window, list(moves), rng, lambda state: state.winners == side)):
            return moves[wins[0]]
        texts = list(moves)[: min(MOST_CANDIDATES, max(2, self.iterations // 4))]
        lost = _always(window, texts, rng, lambda state: state.over and seat not in state.winners)
        texts = [text for text in texts if text not in lost] or texts
        search, left = _Search(window, texts, rng), self.iterations
        trees = {text: _Node() for text in texts}
        while len(trees) > 1:
            rounds = (len(trees) - 1).bit_length()
            for _ in range(max(1, left // rounds // len(trees))):
                sample, luck, later = window.sample(rng), _fork(rng), _fork(rng)
                for text, tree in trees.items():
                    search.iterate(sample.copy(), text, tree, copy(luck), copy(later))
                left -= len(trees)
            ranked = sorted(trees.items(), key=lambda item: -search.worth(item[1]))
            trees = dict(ranked[: (len(ranked) + 1) // 2])
        return moves[next(iter(trees))]


def _candidates(window: Window, rng: Random) -> dict[str, Any]:
    """The legal moves by their text, or a random few. They are shuffled, so that no tie goes by the ruleset's order."""
    moves = list(islice(window.moves(), 4 * MOST_CANDIDATES + 1))
    if len(moves) > 4 * MOST_CANDIDATES:
        moves = [window.random_move(rng) for _ in range(MOST_CANDIDATES)]
    moves.sort(key=str)
    moves.sort(key=lambda _: rng.random())
    # One of each name goes first, so that a lone `pass` is not crowded out by the many ways to play.
    one_of_each = {move.name: move for move in moves}
    return {str(move): move for move in (*one_of_each.values(), *moves)}


@dataclass(slots=True)
class _Node:
    """A node of the search tree: a move, with its total `reward` to the seat that makes it.

    `offered` counts the samples in which it was legal.
    """

    reward: float = 0.0
    lead: float = 0.0
    """For a candidate, the total of how far the seat's score ended above the average, from -1 to 1 each time."""
    visits: int = 0
    offered: int = 0
    children: dict[tuple[int, str], _Node] = field(default_factory=dict)

    def ucb(self) -> float:
        """The UCB1 score, with the times that the move was on offer in place of its parent's visits."""
        return self.reward / self.visits + EXPLORATION * math.sqrt(_log(self.offered) / self.visits)


class _Search:
    """The search for one decision.

    Nothing is kept for the next, so a choice depends only on the window and the generator.
    """

    def __init__(self, window: Window, texts: Sequence[str], rng: Random) -> None:
        seat = self._seat = window.seat
        self._directions = {1, -1}
        probes, soon = [window.sample(rng) for _ in range(PROBES)], 0
        all_open = all(probes[0].view(each) == probes[1].view(each) for each in range(probes[0].players))
        self._lucky = all_open and any(_varies(probes, text, seat) for text in texts[:4])
        for probe in probes:
            probe.play_out(rng, SOON)
            soon += probe.over
            probe.play_out(rng, PROBE)
            self._learn(probe)
        self._scale = max(float(max(probe.scores)) - float(min(probe.scores)) for probe in probes) or 1
        self._weight = 0.1 + 10 * (PROBES - soon) ** 2 / PROBES**2
        """What the lead in points counts for beside the win: much in a long game, where one move seldom decides."""

    def worth(self, node: _Node) -> float:
        return node.reward + self._weight * sum(self._directions) * node.lead

    def iterate(self, state: State, text: str, node: _Node, rng: Random, later: Random) -> None:
        """One iteration on a sample, after the candidate `text`: selection, expansion, rollout and backpropagation."""
        # After a sealed ask or a race the tree would let the others answer a move that they can't have seen.
        alone = len(state.actors) == 1
        state.play(text, self._seat)
        path = [(self._seat, node)]
        if self._lucky:
            state, rng = self._after_this_turn(state, rng, later)
        while alone and not self._lucky and node.visits and len(state.actors) == 1:
            seat, moves = state.actors[0], list(islice(state.moves(), WIDEST_NODE + 1))
            if len(moves) > WIDEST_NODE:
                break
            move, node = _select(node, seat, moves, rng)
            state.play(move)
            path.append((seat, node))
        state.play_out(rng, PLAYOUT)
        self._learn(state)
        scores = state.scores
        winners = state.winners if state.over else _ahead(scores, sum(self._directions))
        lead = (float(scores[self._seat]) - float(sum(scores)) / len(scores)) / self._scale
        path[0][1].lead += lead / math.sqrt(1.0 + lead * lead)
        for seat, passed in path:
            passed.visits += 1
            passed.reward += 1 / len(winners) if seat in winners else 0

    def _after_this_turn(self, state: State, rng: Random, later: Random) -> tuple[State, Random]:
        """Finish the seat's turn at random, and give the state and generator to go on with.

        From there the dice are drawn afresh, so that every candidate meets the same ones however many it rolled.
        """
        for _ in range(SOON):
            if state.actors != (self._seat,):
                break
            state.play(state.random_move(rng))
        return state if state.over else state.sample(self._seat, later), later

    def _learn(self, state: State) -> None:
        """Learn whether high or low scores win.

        Keep 1 while the highest score has won every game played to its end, and -1 while the lowest has.
        """
        if winners := set(state.winners):
            self._directions = {each for each in self._directions if winners <= set(_ahead(state.scores, each))}


def _fork(rng: Random) -> Random:
    """Another generator of the same kind."""
    other = copy(rng)
    other.seed(rng.getrandbits(60))
    return other


def _log(count: int) -> float:
    """Approximate the natural logarithm. Unlike `math.log`, it is the same to the last bit on every machine."""
    size = count.bit_length()
    return 0.693 * (size - 2 + count / (1 << size - 1))


def _varies(samples: Sequence[State], text: str, seat: int) -> bool:
    """Whether what the seat sees after this move depends on luck."""
    first = _after(samples[0], text, seat).view(seat)
    return any(_after(each, text, seat).view(seat) != first for each in samples[1:])


def _after(state: State, text: str, seat: int) -> State:
    state = state.copy()
    state.play(text, seat)
    return state


def _always(window: Window, texts: Sequence[str], rng: Random, holds: Callable[[State], bool]) -> list[str]:
    """The moves after which something holds in every one of many samples."""
    left = list(texts)
    for _ in range(PROOFS):
        if not left:
            break
        sample = window.sample(rng)
        left = [text for text in left if holds(_after(sample, text, window.seat))]
    return left


def _select(node: _Node, seat: int, moves: Sequence[Any], rng: Random) -> tuple[Any, _Node]:
    """The tree policy: an untried move at random, or else the one with the highest UCB1 score."""
    options = [(move, node.children.setdefault((seat, str(move)), _Node())) for move in moves]
    for _, child in options:
        child.offered += 1
    untried = [option for option in options if not option[1].visits]
    if untried:
        return untried[int(rng.random() * len(untried))]
    return max(options, key=lambda option: option[1].ucb())


def _ahead(scores: Sequence[Any], direction: int) -> list[int]:
    top = max(direction * score for score in scores)
    return [seat for seat, score in enumerate(scores) if direction * score == top]
