"""The items of one puzzle, grouped into kinds, and which of them a word picks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from tablerules._base.errors import PlayFault
from tablerules._base.text import listed
from tablerules._runtime.arithmetic.model import Kind, NotArithmetic, Operand, Stock, Wrong
from tablerules._runtime.arithmetic.syntax import fold, is_word

__translated__ = True  # To WebAssembly: see docs/native.md.


@lru_cache(maxsize=4096)
def _kind(label: str, values: tuple[int, ...], modifiers: tuple[str, ...]) -> Kind:
    if not is_word(fold(label)):
        raise PlayFault(f"`{label}` can't be written in arithmetic; give it a name of only letters and digits")
    values = () if modifiers else tuple(sorted(set(values)))
    return Kind(-values[0] if values else 0, label, values, tuple(sorted(set(modifiers))))


class Operands:
    """A puzzle's cards or dice, grouped into kinds and indexed by the words that may be typed for them.

    A label picks among its items in the order of their names, so their own order never matters.
    """

    def __init__(self, items: Sequence[Operand]) -> None:
        self.items = items
        self.kinds = [_kind(item.label, item.values, item.modifiers) for item in items]
        counts = self._count()
        if len({fold(kind.label) for kind in counts}) < len(counts):
            # Items that share a label but count differently have to go by their names.
            meanings = Counter(fold(kind.label) for kind in counts)
            for index, item in enumerate(items):
                if meanings[fold(item.label)] > 1:
                    self.kinds[index] = _kind(item.name, item.values, item.modifiers)
            counts = self._count()
            if len({fold(kind.label) for kind in counts}) < len(counts):
                raise PlayFault("two cards or dice have one name but count differently; give each a name of its own")
        self.stock: Stock = tuple(sorted(counts.items()))

    def _count(self) -> dict[Kind, int]:
        counts: dict[Kind, int] = {}
        for kind in self.kinds:
            counts[kind] = counts.get(kind, 0) + 1
        return counts

    @cached_property
    def by_label(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for _, index in sorted((item.name, index) for index, item in enumerate(self.items)):
            found.setdefault(self.kinds[index].label, []).append(index)
        return found

    @cached_property
    def by_word(self) -> dict[str, list[int]]:
        """The items that each folded word may pick."""
        found: dict[str, list[int]] = {}
        for index, item in enumerate(self.items):
            found.setdefault(fold(item.name), []).append(index)
        return found | {fold(label): indexes for label, indexes in self.by_label.items()}

    def used(self, labels: Sequence[str]) -> tuple[int, ...]:
        """The items that these labels pick."""
        picked = [index for label in dict.fromkeys(labels) for index in self.by_label[label][: labels.count(label)]]
        return tuple(sorted(picked))

    def kind(self, word: str) -> Kind:
        return self.kinds[self.by_word[word][0]]

    def take(self, typed: Sequence[str], reuse: bool) -> list[int]:
        """An item for each typed word. Names choose first, since a label can make do with any of its items."""
        # A word that is no number at all is reported first: it makes the text no arithmetic, whatever else is wrong.
        for word in sorted(typed, key=_is_number):
            if word not in self.by_word:
                raise self._missing(word)
        taken: dict[int, int] = {}
        gone: set[int] = set()
        for at, word in sorted(enumerate(typed), key=lambda each: each[1] == fold(self.kind(each[1]).label)):
            choices = self.by_word[word]
            taken[at] = next((index for index in choices if index not in gone), choices[0])
            if taken[at] in gone and not reuse:
                have = "is only one" if len(choices) == 1 else f"are only {len(choices)}"
                raise Wrong(f"uses {word} too often: there {have}")
            gone.add(taken[at])
        return [taken[at] for at in range(len(typed))]

    def _missing(self, word: str) -> Exception:
        short = word if len(word) <= 20 else word[:20] + "..."
        if names := sorted({item.name for item in self.items if fold(item.label) == word}):
            return Wrong(f"uses {short}, which could be {listed(names, 'or')}: say which")
        if _is_number(word) and len(word) > 1 and all(digit in self.by_word for digit in word):
            return Wrong(f"uses {short}, which is not there to use: digits can't be run together")
        if not _is_number(word) and all(_is_number(label) for label in self.by_label):
            return NotArithmetic(f"uses {short}, which is not there to use")
        return Wrong(f"uses {short}, which is not there to use")


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()
