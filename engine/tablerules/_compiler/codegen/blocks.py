"""Code generation for statements: cutting them into blocks at their labels, and writing each as a function.

Python has no goto, so each function returns the next to run, or None to stop, and the runtime calls them in a loop (a
trampoline). Generators can't be copied, and a list of slots can. So a waiting game is only its slots, and which ask it
is at. To save calls, a block is inlined if only one jump leads to it or, in the plain build, if it is small.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from tablerules._base.value_types import NONE
from tablerules._compiler.codegen import asks, loops
from tablerules._compiler.codegen.expressions import ExpressionPrinter
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Assign, Do, Expr, Goto, Group, If, Label, Statement, Wait
from tablerules._runtime.model.slots import MOVES, RANDOMS, spend
from tablerules._runtime.primitives.program import MOVES_IN_A_BLOCK

_SMALL = 12
"""A block of no more statements is copied to where it is gone to from."""
_MOST_COPIED = 60
_DEEPEST = 40


class Blocks:
    """The control-flow graph of one build, as blocks by label, which `write` turns into source."""

    def __init__(self, statements: Sequence[Statement], printer: ExpressionPrinter) -> None:
        self.printer = printer
        self.blocks: dict[int, list[Statement]] = {}
        self.heads: dict[int, Label] = {}
        self._fresh = count(-1, -1)
        self._cut(self._chosen(statements), [])
        self._charge_loops()
        self.entries = [number for number, head in self.heads.items() if head.entry]
        self._arrivals = Counter(label for block in self.blocks.values() for label in _targets(block))
        self._named: dict[int, str] = {}
        self._waiting: list[int] = []
        self._copied = 0
        self._asks = 0
        self._goes_round = False

    def _chosen(self, statements: Sequence[Statement]) -> list[Statement]:
        """The statements of this build, with groups opened and constant conditions decided."""
        found: list[Statement] = []
        for each in statements:
            if isinstance(each, Group):
                found += self._chosen(each.body) if each.only != ("plain" if self.printer.traced else "traced") else []
            elif isinstance(each, If):
                then, otherwise = self._chosen(each.then), self._chosen(each.otherwise)
                if each.condition.op == "const" and not _has_label(otherwise if each.condition.value else then):
                    found += then if each.condition.value else otherwise
                else:
                    found.append(If(each.condition, then, otherwise, each.place))
            else:
                found.append(each)
        return found

    def _start(self, label: Label) -> list[Statement]:
        self.heads[label.number] = label
        return self.blocks.setdefault(label.number, [])

    def _cut(self, statements: Sequence[Statement], block: list[Statement]) -> list[Statement]:
        """Add statements to a block, starting others as needed. Gives the block that is open at the end."""
        for each in statements:
            if isinstance(each, Label):
                block.append(Goto(each.number))
                block = self._start(each)
            elif isinstance(each, If) and (_has_label([each]) or _nesting([each]) > 20):
                then, otherwise, join = (Label(next(self._fresh)) for _ in range(3))
                block += [If(each.condition, [Goto(then.number)], [], each.place), Goto(otherwise.number)]
                self._cut(each.then, self._start(then)).append(Goto(join.number))
                self._cut(each.otherwise, self._start(otherwise)).append(Goto(join.number))
                block = self._start(join)
            else:
                block.append(each)
        return block

    def _charge_loops(self) -> None:
        """Count the work of each loop that can come round without an ask.

        A way round that passes the head of an earlier loop is round that loop, whose weight covers all inside it.
        """
        earlier = set[int]()
        for number, head in self.heads.items():
            if head.weight and self._is_on_cycle(number, earlier):
                work = ir.form("*", NONE, ir.const(head.weight), ir.BULK)
                self.blocks[number].insert(0, Do(ir.run(spend, NONE, work), head.place))
                earlier.add(number)

    def _is_on_cycle(self, start: int, avoiding: set[int]) -> bool:
        seen, waiting = set(avoiding), [start]
        while waiting:
            for label in _targets(self.blocks[waiting.pop()], computed=True):
                if label == start or label is None:
                    return True
                if label not in seen:
                    seen.add(label)
                    waiting.append(label)
        return False

    def name(self, label: int) -> str:
        """The name of the function for a label, past any blocks that only jump on. It is queued to be written."""
        while (
            len(block := _reachable(self.blocks[label])) == 1
            and isinstance(block[0], Goto)
            and type(block[0].label) is int
        ):
            label = block[0].label
        if label not in self._named:
            self._named[label] = f"b{len(self._named)}"
            self._waiting.append(label)
        return self._named[label]

    def write(self) -> dict[int, str]:
        """Write every block that can be reached, and give the names of those where the runtime may start."""
        entries = {label: self.name(label) for label in self.entries}
        while self._waiting:
            label = self._waiting.pop()
            self.printer.line(0, f"def {self._named[label]}(v):")
            self._copied, self._goes_round, first = 0, False, len(lines := self.printer.lines)
            self.printer.line(1, "while True:")
            self._write(self.blocks[label], 1, (label,))
            if self._goes_round:
                lines[first + 1 :] = [f" {each}" for each in lines[first + 1 :]]
            else:
                del lines[first], self.printer.places[first]
        return entries

    def _write(self, statements: Sequence[Statement], indent: int, path: tuple[int, ...]) -> None:
        line = self.printer.line
        for each in _reachable(statements):
            if isinstance(each, Assign):
                line(indent, f"v[{self._expr(each.slot)}] = {self._expr(each.value)}", each.place)
            elif isinstance(each, Do) and each.action.op == "call" and each.action.value is spend:
                for text in loops.spending(self.printer, self._expr(each.action.args[1])):
                    line(indent, text, each.place)
            elif isinstance(each, Do):
                line(indent, self._expr(each.action), each.place)
            elif isinstance(each, If):
                line(indent, f"if {self._expr(each.condition)}:", each.place)
                self._write(each.then, indent + 1, path)
                if each.otherwise:
                    line(indent, "else:")
                    self._write(each.otherwise, indent + 1, path)
            elif isinstance(each, Wait):
                self._write_ask(each, indent, path)
            elif isinstance(each, Goto) and isinstance(each.label, Expr):
                line(indent, f"return BLOCKS[{self._expr(each.label)}]", each.place)
            elif isinstance(each, Goto):
                self._go(each.label, indent, path)
        if not statements:
            line(indent, "pass")

    def _expr(self, expr: Expr) -> str:
        return self.printer.expr(expr)

    def _go(self, label: int | Expr | None, indent: int, path: tuple[int, ...]) -> None:
        """Go to a block: by writing it out here if it is small or nothing else goes there, which saves a call."""
        if not isinstance(label, int):
            self.printer.line(indent, "return None")
            return
        size = _size(self.blocks[label])
        alone = self._arrivals[label] == 1 and not self.heads[label].entry and not self._copied
        small = size <= _SMALL and self._copied + size <= _MOST_COPIED and not self.printer.traced
        has_room = indent < _DEEPEST and len(path) < 50 and self._asks < MOVES_IN_A_BLOCK
        if (alone or small) and has_room and label not in path:
            self._copied += 0 if alone else size
            self._write(self.blocks[label], indent, (*path, label))
            return
        if self._asks and self.name(label) == self.name(path[0]):  # After a random move, it needs no trampoline.
            self.printer.line(indent, f"if v[{MOVES}] <= v[{RANDOMS}][COUNT]: continue")
            self._goes_round = True
        self.printer.line(indent, f"return {self.name(label)}")

    def _write_ask(self, ask: Wait, indent: int, path: tuple[int, ...]) -> None:
        self._asks += 1
        asks.write(self.printer, ask, indent, lambda label, inner: self._go(label, inner, path))
        self._asks -= 1


def _reachable(statements: Sequence[Statement]) -> Sequence[Statement]:
    """The statements up to the first that always leaves."""
    last = next((index for index, each in enumerate(statements) if isinstance(each, Goto | Wait)), len(statements))
    return statements[: last + 1]


def _every(statements: Sequence[Statement]) -> Iterator[Statement]:
    for each in _reachable(statements):
        yield each
        if isinstance(each, If):
            yield from _every(each.then)
            yield from _every(each.otherwise)


def _has_label(statements: Sequence[Statement]) -> bool:
    return any(
        isinstance(each, Label) or (isinstance(each, If) and (_has_label(each.then) or _has_label(each.otherwise)))
        for each in statements
    )


def _nesting(statements: Sequence[Statement]) -> int:
    return max((1 + _nesting([*each.then, *each.otherwise]) for each in statements if isinstance(each, If)), default=0)


def _size(statements: Sequence[Statement]) -> int:
    return sum(1 + len(each.site.offers) if isinstance(each, Wait) else 1 for each in _every(statements))


def _targets(statements: Sequence[Statement], computed: bool = False) -> Iterator[int | None]:
    """The labels that a block may go to. With `computed`, None stands for one that a formula gives."""
    for each in _every(statements):
        if isinstance(each, Goto) and isinstance(each.label, int):
            yield each.label
        elif isinstance(each, Goto) and each.label is not None and computed:
            yield None
