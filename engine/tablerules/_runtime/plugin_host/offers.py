"""A plugin's offers, made into moves like any ruleset's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from tablerules._base.errors import IllegalMove, PlayFault
from tablerules._base.value_types import CARD, CARDS, LABEL, NAMED_TYPES, NUMBER, Type, list_of
from tablerules._runtime.model.slots import Slots
from tablerules._runtime.plugin_host.conversion import from_plugin
from tablerules._runtime.primitives.choices import Allowed, Following, Selections, sorter
from tablerules._runtime.primitives.functions import bounded
from tablerules._runtime.primitives.moves import MoveRule, Offer, Placeholder
from tablerules._runtime.primitives.wording import words_of
from tablerules.plugin import Card, MoveKind, Number, OneOf, SomeOf

Offered = Number | OneOf | SomeOf | None


@dataclass(frozen=True)
class NumberSpace:
    """The `ChoiceSpace` of a plugin's `Number`, which can be checked and picked from without being listed."""

    low: int
    high: int

    def __bool__(self) -> bool:
        return self.low <= self.high

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.low, self.high + 1))

    def count(self) -> int:
        return max(0, self.high - self.low + 1)

    def pick(self, index: int) -> int:
        return self.low + index

    def extremes(self) -> list[int]:
        return [self.low, self.high] if self else []

    def following(self, parts: Sequence[str], allowed: Allowed | None, racing: bool) -> Iterator[Following]:
        if self and not parts:
            yield str(self.low), range(self.low, self.high + 1), True

    def read(self, text: str) -> int:
        if re.fullmatch(r"-?[0-9]+", text) and self.low <= int(text) <= self.high:
            return int(text)
        wanted = f"a whole number from {self.low} to {self.high}" if self.low < self.high else f"just {self.low}"
        raise IllegalMove(f"That takes {wanted}." if self else "That is not possible now.")


class PluginChoice(NamedTuple):
    """One move that a seat is offered. `values` is None for a bare word, and `sizes` bound a choice of several."""

    word: str
    values: tuple[Any, ...] | NumberSpace | None
    type: Type
    about: str = ""
    label: str = ""
    sizes: tuple[int, int | None] | None = None

    def is_possible(self) -> bool:
        if self.sizes and isinstance(self.values, tuple):
            least, most = self.sizes
            return least <= len(self.values) and (most is None or least <= most)
        return self.values is None or bool(self.values)


def kinds_of(code: object) -> Mapping[str, MoveKind]:
    """A phase's declared moves. One written before they could be declared may have a `moves` of some other kind."""
    found = getattr(code, "moves", {})
    return {word: kind for word, kind in found.items() if isinstance(kind, MoveKind)} if type(found) is dict else {}


def type_of_choice(kind: MoveKind) -> Type | None:
    return NAMED_TYPES.get(kind.holds)


def choices(v: Slots, offered: Mapping[str, Offered], kinds: Mapping[str, MoveKind]) -> tuple[PluginChoice, ...]:
    """Check and convert the moves that an `Ask` offers one seat. No two may be typed alike."""
    found = tuple(_choice(v, " ".join(word.split()), choice, kinds.get(word)) for word, choice in offered.items())
    typed = [words_of(each.word) for each in found]
    typed += [
        words_of(f"{each.word} {value}")
        for each in found
        if each.type == LABEL and isinstance(each.values, tuple)
        for value in each.values
    ]
    if () in typed or len(set(typed)) < len(typed):
        twice = next(" ".join(each) for index, each in enumerate(typed) if not each or each in typed[:index])
        raise PlayFault(f"two of its moves would be typed as `{twice}`" if twice else "one of its moves has no word")
    return found


def _choice(v: Slots, word: str, choice: Offered, declared: MoveKind | None) -> PluginChoice:
    kind = _type(choice) if declared is None else type_of_choice(declared)
    if declared and not _fits(choice, kind):
        offered = "no choice" if choice is None else f"a {type(choice).__name__}"
        raise PlayFault(f"it offers `{word}` with {offered}, but its `moves` says that it takes {kind or 'none'}")
    about, label = (declared.about, declared.choice) if declared else ("", "")
    if choice is None or kind is None:
        return PluginChoice(word, None, NUMBER, about)
    if isinstance(choice, Number):
        return PluginChoice(word, NumberSpace(bounded(choice.low), bounded(choice.high)), kind, about, label)
    item = kind.item or kind
    values = tuple(from_plugin(v, value, item) for value in choice.values)
    if isinstance(choice, OneOf):
        return PluginChoice(word, tuple(dict.fromkeys(values)), kind, about, label)
    values = tuple(dict.fromkeys(values)) if item == CARD else values
    return PluginChoice(word, values, kind, about, label, (choice.at_least, choice.at_most))


def _type(choice: Offered) -> Type | None:
    if choice is None or isinstance(choice, Number):
        return None if choice is None else NUMBER
    item = CARD if any(isinstance(value, Card) for value in choice.values) else LABEL
    return list_of(item) if isinstance(choice, SomeOf) else item


def _fits(choice: Offered, kind: Type | None) -> bool:
    if kind is None or choice is None:
        return kind is None and choice is None
    return kind == NUMBER if isinstance(choice, Number) else isinstance(choice, SomeOf) == (kind.item is not None)


@lru_cache(maxsize=1024)
def offer(choice: PluginChoice) -> Offer:
    """A plugin's move as an `Offer`, so that it is listed, parsed and picked like a ruleset's."""
    word, values, kind, about, label, sizes = choice
    if values is None:
        return Offer(MoveRule(word, [word], (), lambda: about, sameness="never"), (), 0)
    label = label or {NUMBER: "number", CARD: "card", CARDS: "cards"}.get(kind, "choice")
    hole = Placeholder(label, lambda v, seat, value: value, kind, 0)
    parts: list[str | Placeholder] = [f"{word} ", hole]
    if isinstance(values, NumberSpace):
        return Offer(
            MoveRule(word, parts, [kind], lambda: about, space=lambda v, seat: values, sameness="never"), (), 0
        )
    if sizes and (item := kind.item):

        def some(v: Slots, seat: int) -> Selections:
            return Selections(v, seat, values, item, True, *sizes)

        return Offer(MoveRule(word, parts, [kind], lambda: about, space=some, sameness="never", hidden=True), (), 0)

    def candidates(v: Slots, seat: int) -> list[tuple[Any]]:
        # The order in which a plugin lists cards could tell of those that the seat can't see.
        ordered = sorted(values, key=sorter(v, seat, CARD, True)) if kind == CARD else values
        return [(value,) for value in ordered]

    sameness = "text" if kind == CARD else "never"
    rule = MoveRule(word, parts, [kind], lambda: about, candidates=candidates, sameness=sameness, hidden=True)
    return Offer(rule, (), 0)
