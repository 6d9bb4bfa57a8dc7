"""A plugin's offers, made into moves like any ruleset's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

from tablerules._base.errors import PlayFault
from tablerules._base.text import listed
from tablerules._base.value_types import CARD, CARDS, LABEL, NAMED_TYPES, NUMBER, Type, list_of
from tablerules._runtime.model.slots import Slots, spend
from tablerules._runtime.plugin_host.conversion import from_plugin
from tablerules._runtime.primitives.choices import ChoiceSpace, Selections, sorter
from tablerules._runtime.primitives.functions import bounded
from tablerules._runtime.primitives.moves import MoveRule, Offer, Placeholder, Values
from tablerules._runtime.primitives.ranges import NumberRange
from tablerules._runtime.primitives.wording import words_of
from tablerules.plugin import Card, MoveKind, Number, OneOf, SomeOf
from tablerules.plugin._asking import Choice, choices_of, pieces_of

Offered = Choice | Mapping[str, Choice] | None


class PluginChoice(NamedTuple):
    """One choice of a move: a range of numbers, or some `values`, of which it takes one unless it has `sizes`."""

    name: str
    type: Type
    values: tuple[Any, ...] | Number
    sizes: tuple[int, int | None] | None = None

    @property
    def is_lazy(self) -> bool:
        return bool(self.sizes) or isinstance(self.values, Number)

    def is_possible(self) -> bool:
        if isinstance(self.values, Number):
            return self.values.low <= self.values.high
        least, most = self.sizes or (1, 1)
        return least <= len(self.values) and (most is None or least <= most)

    def allows(self, value: Any) -> bool:
        if isinstance(self.values, Number):
            return value is not None and value == int(value) and self.values.low <= value <= self.values.high
        if not self.sizes or value is None:
            return value in self.values
        least, most = self.sizes
        is_among = all(value.count(each) <= self.values.count(each) for each in value)
        return is_among and least <= len(value) <= (len(value) if most is None else most)

    def space(self, v: Slots, seat: int, *_: Any) -> ChoiceSpace:
        """All that it may be, if it `is_lazy`."""
        if isinstance(self.values, Number):
            return NumberRange(self.values.low, self.values.high)
        assert self.sizes and self.type.item
        return Selections(v, seat, self.values, self.type.item, True, *self.sizes)

    def listed(self, v: Slots, seat: int) -> Sequence[Any]:
        if self.sizes or isinstance(self.values, Number):
            spend(v, (space := self.space(v, seat)).count())
            return list(space)
        # The order in which a plugin lists cards could tell of those that the seat can't see.
        return sorted(self.values, key=sorter(v, seat, CARD, True)) if self.type == CARD else self.values


class PluginMove(NamedTuple):
    """One move that a seat is offered. `text` is its words and the names of its choices, by turns."""

    word: str
    choices: tuple[PluginChoice, ...]
    text: tuple[str, ...]
    about: str = ""
    by_name: bool = False
    """Whether its choices were offered as a dict, and so are answered as one."""

    def is_possible(self) -> bool:
        return all(choice.is_possible() for choice in self.choices)


def kinds_of(code: object) -> Mapping[str, MoveKind]:
    """A phase's declared moves. One written before they could be declared may have a `moves` of some other kind."""
    found = getattr(code, "moves", {})
    pairs = found.items() if type(found) is dict else ()
    return {" ".join(word.split()): kind for word, kind in pairs if isinstance(kind, MoveKind)}


def types_of(kind: MoveKind) -> dict[str, Type]:
    """The type of each of a declared move's choices, in the order in which they are typed."""
    holds = choices_of(kind)
    return {name: NAMED_TYPES[holds[name]] for name in (pieces_of(kind.text)[1::2] or holds)}


def text_of(word: str, names: Sequence[str], kind: MoveKind | None) -> tuple[str, ...]:
    """How a move is typed, as words and the names of its choices by turns."""
    if kind and kind.text:
        return tuple(pieces_of(kind.text))
    return (word + " " * bool(names), *(piece for name in names for piece in (name, " ")))[: 2 * len(names) or 1]


def parts_of(text: Sequence[str], types: Sequence[Type]) -> list[str | Placeholder]:
    """A move's text as a `MoveRule` has it."""

    def hole(name: str, at: int) -> Placeholder:
        return Placeholder(name.replace("_", "-"), lambda v, seat, *values: values[at], types[at], at)

    return [hole(piece, at // 2) if at % 2 else piece for at, piece in enumerate(text) if piece]


def converted(v: Slots, offered: Mapping[str, Offered], kinds: Mapping[str, MoveKind]) -> tuple[PluginMove, ...]:
    """Check and convert the moves that an `Ask` offers one seat. No two may be typed alike."""
    found = tuple(_move(v, " ".join(word.split()), choice, kinds) for word, choice in offered.items())
    typed = [words_of(each.text[0]) for each in found]
    typed += [
        words_of(f"{each.text[0]} {value}")
        for each in found
        if len(each.choices) == 1 and each.choices[0].type == LABEL and isinstance(each.choices[0].values, tuple)
        for value in each.choices[0].values
    ]
    if () in typed or len(set(typed)) < len(typed):
        twice = next(" ".join(each) for index, each in enumerate(typed) if not each or each in typed[:index])
        raise PlayFault(f"two of its moves would be typed as `{twice}`" if twice else "one of its moves has no word")
    return found


def _move(v: Slots, word: str, offered: Offered, kinds: Mapping[str, MoveKind]) -> PluginMove:
    declared = kinds.get(word)
    types = types_of(declared) if declared else {}
    if offered is None or isinstance(offered, Mapping):
        given = offered or {}
    else:
        given = {
            next(iter(types), {NUMBER: "number", CARD: "card", CARDS: "cards"}.get(_type(offered), "choice")): offered
        }
    if declared is None:
        types = {name: _type(choice) for name, choice in given.items()}
    elif given.keys() != types.keys() or not all(_fits(given[name], kind) for name, kind in types.items()):
        has = {name: f"a {type(choice).__name__}" for name, choice in given.items()}
        is_plain = len(types) < 2 and not isinstance(offered, Mapping)
        ours, theirs = (listed(f"{x}" if is_plain else f"{x} as `{n}`" for n, x in e.items()) for e in (has, types))
        raise PlayFault(
            f"it offers `{word}` with {ours or 'no choice'}, but its `moves` says that it takes {theirs or 'none'}"
        )
    choices = tuple(_choice(v, name, given[name], kind) for name, kind in types.items())
    about = declared.about if declared else ""
    return PluginMove(word, choices, text_of(word, list(types), declared), about, isinstance(offered, Mapping))


def _choice(v: Slots, name: str, choice: Choice, kind: Type) -> PluginChoice:
    if isinstance(choice, Number):
        return PluginChoice(name, kind, Number(bounded(choice.low), bounded(choice.high)))
    item = kind.item or kind
    values = tuple(from_plugin(v, value, item) for value in choice.values)
    if isinstance(choice, OneOf):
        return PluginChoice(name, kind, tuple(dict.fromkeys(values)))
    values = tuple(dict.fromkeys(values)) if item == CARD else values
    return PluginChoice(name, kind, values, (choice.at_least, choice.at_most))


def _type(choice: Choice) -> Type:
    if isinstance(choice, Number):
        return NUMBER
    item = CARD if any(isinstance(value, Card) for value in choice.values) else LABEL
    return list_of(item) if isinstance(choice, SomeOf) else item


def _fits(choice: Choice, kind: Type) -> bool:
    return kind == NUMBER if isinstance(choice, Number) else isinstance(choice, SomeOf) == (kind.item is not None)


@lru_cache(maxsize=1024)
def offer(move: PluginMove) -> Offer:
    """A plugin's move as an `Offer`, so that it is listed, parsed and picked like a ruleset's.

    Its last choice may be a lazy space. Those before it are listed in every combination.
    """
    types = [choice.type for choice in move.choices]
    rule = MoveRule(move.word, parts_of(move.text, types), types, lambda: move.about, sameness="never")
    rule.hidden, eager = any(kind.holds(CARD) for kind in types), move.choices
    if eager and eager[-1].is_lazy:
        eager, rule.space = eager[:-1], eager[-1].space

    def candidates(v: Slots, seat: int) -> list[Values]:
        each = [choice.listed(v, seat) for choice in eager]
        spend(v, prod(map(len, each)) * (len(each) - 1))
        return list(product(*each))

    if eager:
        rule.candidates, rule.sameness = candidates, "text" if any(c.type == CARD for c in eager) else "never"
    return Offer(rule, (), 0)
