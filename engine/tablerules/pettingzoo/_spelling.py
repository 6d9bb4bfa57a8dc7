"""Building one move out of actions: a walk down the tree of legal moves, whose branches are found as it goes.

`autocomplete` says which parts may come next. A part with no action of its own is spelt as a number, a digit at a time,
and a digit is offered only if some allowed number begins that way. An action that is the only one is taken unasked.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.primitives.parts import MovePart, PartialMove, autocomplete
from tablerules._runtime.state.position import Position
from tablerules.pettingzoo._alphabet import (
    AGAIN,
    DONE,
    END_OF_NUMBER,
    FIRST_DIGIT,
    LARGER,
    NEGATIVE,
    SMALL,
    UNLISTED,
    ActionAlphabet,
)

_WHOLE = re.compile(r"0|-?[1-9][0-9]*")
_LAST_BRACKET = 30


class _Numeral(NamedTuple):
    """A number that is being spelt: the stretches that it may lie in, the part that it stands for, and its start."""

    stretches: Sequence[range]
    text: Callable[[int], str]
    so_far: int = 0

    def is_allowed(self) -> bool:
        return any(self.so_far in each for each in self.stretches)

    def can_grow_into_one(self) -> bool:
        """Whether an allowed number begins with the digits so far."""
        low, high = self.so_far, self.so_far + 1
        while 0 < low < max(each.stop for each in self.stretches):
            if any(each.start < high and low < each.stop for each in self.stretches):
                return True
            low, high = 10 * low, 10 * high
        return False


class _SoFar(NamedTuple):
    """A place in the tree: the parts so far and perhaps some digits, or else a finished move."""

    parts: tuple[str, ...] = ()
    numeral: _Numeral | None = None
    finished: str | None = None


class MoveSpelling:
    """One seat's move in the making. `taken` has the actions so far, those that were forced included."""

    def __init__(self, alphabet: ActionAlphabet, now: Position, seat: int) -> None:
        self._alphabet, self._now, self.seat = alphabet, now, seat
        self._node, self._branches = _SoFar(), dict[int, _SoFar]()
        self._begin()

    @property
    def allowed(self) -> list[int]:
        return sorted(self._branches)

    @property
    def number_so_far(self) -> int:
        return self._node.numeral.so_far if self._node.numeral else 0

    def take(self, action: int) -> str | None:
        """Take an allowed action. Gives the move's text if that finishes it."""
        if action == AGAIN:
            self._begin()
            return None
        self._go(action)
        while self._is_forced():
            self._go(*self._branches)
        return self._node.finished

    def _begin(self) -> None:
        """Start afresh, and go as far as the first choice. A move with none stops before its last part."""
        self.taken = list[int]()
        self._arrive(_SoFar())
        last_part = self._node, self._branches, 0
        while self._is_forced():
            if self._node.numeral is None and DONE not in self._branches:
                last_part = self._node, self._branches, len(self.taken)
            self._go(*self._branches)
        if self._node.finished is not None:
            self._node, self._branches, length = last_part
            del self.taken[length:]

    def _is_forced(self) -> bool:
        return len(self._branches) == 1 and AGAIN not in self._branches

    def _go(self, action: int) -> None:
        self.taken.append(action)
        self._arrive(self._branches[action])

    def _arrive(self, node: _SoFar) -> None:
        self._node = node
        if node.finished is not None:
            self._branches = {}
        else:
            found = _digits(node.parts, node.numeral) if node.numeral else self._parts(node.parts)
            # Among too many choices to search, a part is offered although it may lead nowhere.
            self._branches = found or {AGAIN: _SoFar()}

    def _parts(self, given: tuple[str, ...]) -> dict[int, _SoFar]:
        partial = self._completions(given)
        found = {} if partial.move is None else {DONE: _SoFar(finished=partial.move)}
        numbers, unlisted = list[range](), set[str]()
        for part in partial.following:
            if part.up_to is None and (action := self._alphabet.action_for(part, self.seat)) is not None:
                if not self._leads_nowhere(given, part):
                    found[action] = _SoFar((*given, part.text))
            elif _WHOLE.fullmatch(part.text):
                numbers.append(range(int(part.text), (int(part.text) if part.up_to is None else part.up_to) + 1))
            else:
                unlisted.add(part.text)
        for number in (number for number in range(SMALL + 1) if any(number in each for each in numbers)):
            action = self._alphabet.action_named(str(number))
            assert action is not None
            found[action] = _SoFar((*given, str(number)))
        texts = sorted(unlisted)
        numerals = {
            LARGER: _Numeral([range(max(each.start, SMALL + 1), each.stop) for each in numbers], str),
            NEGATIVE: _Numeral([range(max(1, 1 - each.stop), 1 - each.start) for each in numbers], "-{}".format),
            UNLISTED: _Numeral([range(1, len(texts) + 1)], lambda place: texts[place - 1]),
        }
        for action, (stretches, text, _) in numerals.items():
            if some := [each for each in stretches if each]:
                found[action] = _SoFar(given, _Numeral(some, text))
        return found

    def _leads_nowhere(self, given: tuple[str, ...], part: MovePart) -> bool:
        """Where a wrong sum is a legal move, nothing is searched; but there may be nothing but 0 to divide by.

        A sum that may use its numbers again has no longest, so brackets stop opening, or it would seldom end.
        """
        if part.kind == "sign" and part.text == "(" and not part.sure:
            return len(given) >= _LAST_BRACKET
        if part.sure or part.text != "/":
            return False
        after = self._completions((*given, part.text))
        return after.move is None and not after.following

    def _completions(self, given: tuple[str, ...]) -> PartialMove:
        with faults_explained(self._now.site.place):
            return autocomplete(self._now.v, self._now.site, self.seat, given, may_spoil=True)


def _digits(given: tuple[str, ...], numeral: _Numeral) -> dict[int, _SoFar]:
    found = {END_OF_NUMBER: _SoFar((*given, numeral.text(numeral.so_far)))} if numeral.is_allowed() else {}
    for digit in range(10):
        if (longer := numeral._replace(so_far=10 * numeral.so_far + digit)).can_grow_into_one():
            found[FIRST_DIGIT + digit] = _SoFar(given, longer)
    return found
