"""Enumerates, counts and unranks the combinations of items that make the target, by dynamic programming.

A combination takes so many of the first kind, so many of the second, and so on, and then an ending. After each kind a
`Form` sums up what was taken as a state, so the states make a layered acyclic graph. Each combination is one path
through it, however many ways it has to make the target, and paths that reach the same state are counted together. So an
answer can be picked at random from millions without listing them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from tablerules._runtime.arithmetic.endings import Ending
from tablerules._runtime.arithmetic.model import Stock, WorkMeter
from tablerules._runtime.arithmetic.syntax import Term

__translated__ = True  # To WebAssembly: see docs/native.md.

Node = tuple[Any, int]
"""A form's state, and how many items were taken, as far as that matters."""


class Form(Protocol):
    """A state machine that reads a combination one kind at a time, and accepts those that make the target."""

    stock: Stock
    endings: Sequence[Ending]
    start: Any

    def branches(self, at: int, state: Any, most: int, meter: WorkMeter) -> list[tuple[int, Any]]:
        """Each number of this kind, up to `most`, that might lead to an answer, with the state after it."""

    def accepts(self, state: Any, ending: int, meter: WorkMeter) -> bool: ...

    def spell(self, combination: Handful, meter: WorkMeter) -> Term:
        """The one listed way to write an accepted combination."""


class Handful(NamedTuple):
    """One combination: how many items it takes of each kind, and the index of its ending."""

    counts: tuple[int, ...]
    ending: int


class CombinationGraph:
    """The graph of a form's states, whose paths are the accepted combinations of `least` to `most` items."""

    def __init__(self, form: Form, least: int, most: int | None, meter: WorkMeter) -> None:
        self.form, self.least, self.most, self.meter = form, least, most, meter
        self.root: Node = (form.start, 0)

    def edges(self, at: int, node: Node) -> list[tuple[int, Node]]:
        """Each number of kind `at` that may be taken from this node, with the node that it leads to."""
        (state, size), count, least = node, self.form.stock[at][1], self.least
        if self.most is None:
            # Sizes from `least` up are all alike, and keeping them apart would multiply the nodes.
            branches = self.form.branches(at, state, count, self.meter)
            return [(n, (after, size + n if size + n < least else least)) for n, after in branches]
        branches = self.form.branches(at, state, min(count, self.most - size), self.meter)
        return [(n, (after, size + n)) for n, after in branches]

    def ends(self, node: Node) -> list[int]:
        """The endings that finish a path at this node."""
        (state, size), form, most = node, self.form, self.most
        self.meter.spend(2 * len(form.endings))
        return [
            at
            for at, (labels, _) in enumerate(form.endings)
            if size and self.least <= size + len(labels) and (most is None or size + len(labels) <= most)
            if form.accepts(state, at, self.meter)
        ]

    def __iter__(self) -> Iterator[Handful]:
        """Yield the combinations by depth-first search, so that the first needs no count. Dead ends are memoized."""
        depth, found = len(self.form.stock), 0
        dead: set[tuple[int, Node]] = set()
        counts = [0] * depth
        stack = [(self.root, iter(self.edges(0, self.root)), 0)] if depth else []
        while stack:
            at = len(stack)
            node, edges, found_before = stack[-1]
            for counts[at - 1], after in edges:
                if (at, after) in dead:
                    continue
                if at < depth:
                    stack.append((after, iter(self.edges(at, after)), found))
                    break
                for ending in self.ends(after):
                    found += 1
                    yield Handful(tuple(counts), ending)
                    self.meter.refill()
            else:
                stack.pop()
                if found == found_before:
                    dead.add((at - 1, node))


class PathCounts:
    """The number of accepted paths from every node. Its indexes follow the order in which the graph iterates."""

    def __init__(self, paths: CombinationGraph) -> None:
        self.root, self.endings = paths.root, paths.form.endings
        self.layers: list[dict[Node, list[tuple[int, Node]]]] = []
        nodes = dict.fromkeys([paths.root])
        for at in range(len(paths.form.stock)):
            layer = {node: paths.edges(at, node) for node in nodes}
            self.layers.append(layer)
            nodes = {after: None for edges in layer.values() for _, after in edges}
        self.ends = {node: paths.ends(node) for node in nodes}
        ways = {node: len(ends) for node, ends in self.ends.items()}
        self.ways = [ways]
        for layer in reversed(self.layers):
            before = {}
            for node, edges in layer.items():
                total = 0
                for _, after in edges:
                    total += ways[after]
                before[node] = total
            self.ways.append(ways := before)
        self.count = self.ways.pop()[self.root]
        self.ways.reverse()

    def pick(self, index: int) -> Handful:
        """The combination with this index, found by skipping whole branches by their counts (unranking)."""
        node, counts = self.root, []
        for layer, ways in zip(self.layers, self.ways, strict=True):
            for count, after in layer[node]:
                if index < ways[after]:
                    counts.append(count)
                    node = after
                    break
                index -= ways[after]
        return Handful(tuple(counts), self.ends[node][index])

    def largest(self) -> Handful | None:
        """An accepted combination with the most items, or None if there is none."""
        best: dict[Node, tuple[int, tuple[int, ...], int]] = {
            node: max((len(self.endings[at].labels), (), at) for at in ends) for node, ends in self.ends.items() if ends
        }
        for layer in reversed(self.layers):
            before = {}
            for node, edges in layer.items():
                if options := [(n + best[after][0], n, after) for n, after in edges if after in best]:
                    size, count, after = max(options)
                    before[node] = size, (count, *best[after][1]), best[after][2]
            best = before
        return Handful(best[self.root][1], best[self.root][2]) if best else None
