"""The values that pass between a plugin and the players: cards, questions and answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

_HELD = ("number", "text", "card", "player", "numbers", "texts", "cards", "players")


@dataclass(frozen=True)
class Card:
    """One card. Two copies of a face, from two packs, are different cards.

    `name` is what players type for it, or None if it has no name to show. `card["rank"]` reads one of the
    `attributes` that its deck gives it, or `counts_as`. Cards come from `Table.get`; a plugin never makes its own.
    """

    name: str | None
    attributes: Mapping[str, Any] = field(hash=False)
    _token: int = field(default=-1, repr=False)

    def __getitem__(self, attribute: str) -> Any:
        return self.attributes[attribute]


def token_of(card: Card) -> int:
    """For the engine: which of the game's cards this is."""
    return card._token  # noqa: SLF001


@dataclass(frozen=True)
class Number:
    """A choice of a whole number from `low` to `high`, both included. With `high` below `low` there is none."""

    low: int
    high: int

    def __post_init__(self) -> None:
        if not (_is_whole(self.low) and _is_whole(self.high)):
            raise TypeError(f"Number takes two whole numbers, not {self.low!r} and {self.high!r}")


@dataclass(frozen=True, init=False)
class OneOf:
    """A choice of one of `values`: whole numbers, texts or cards. All but cards are offered in the order given."""

    values: tuple[int | str | Card, ...]

    def __init__(self, values: Iterable[int | str | Card]) -> None:
        object.__setattr__(self, "values", _choices("OneOf", values))


@dataclass(frozen=True, init=False)
class SomeOf:
    """A choice of `at_least` to `at_most` of `values`, by default one or more. The answer's value is a tuple."""

    values: tuple[int | str | Card, ...]
    at_least: int
    at_most: int | None

    def __init__(self, values: Iterable[int | str | Card], at_least: int = 1, at_most: int | None = None) -> None:
        if not all(_is_whole(each) and each >= 0 for each in (at_least, 0 if at_most is None else at_most)):
            raise TypeError(f"SomeOf's bounds are whole numbers from 0, not {at_least!r} and {at_most!r}")
        for name, value in (("values", _choices("SomeOf", values)), ("at_least", at_least), ("at_most", at_most)):
            object.__setattr__(self, name, value)


def _choices(taker: str, values: Iterable[int | str | Card]) -> tuple[int | str | Card, ...]:
    # A set's order differs from one process to the next, and one seed must give one game.
    if isinstance(values, str | set | frozenset):
        raise TypeError(f"{taker} takes a list of values, not a {type(values).__name__}")
    found = tuple(values)
    for value in found:
        if not (_is_whole(value) or isinstance(value, str | Card)):
            raise TypeError(f"{taker} takes whole numbers, texts or cards, not {value!r}")
    return found


@dataclass(frozen=True)
class MoveKind:
    """One of the moves that a phase may offer, for its `moves`.

    `about` is what tables and the rules sheet say of it. `choice` is the name by which a ruleset's triggers and
    strategies read what is chosen, and `holds` its type: number, text, card or player, or for a `SomeOf` numbers,
    texts, cards or players.

    A move with several has `choices` instead, which maps each name to its type. `text` is how the move is typed, with
    each choice once in braces: "give {card} to {friend}". By default it is the word, and then the choices in order.
    """

    about: str = ""
    choice: str = ""
    holds: str = ""
    choices: Mapping[str, str] = field(default_factory=dict, hash=False, kw_only=True)
    text: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        if not all(isinstance(each, str) for each in (self.about, self.choice, self.holds, self.text)):
            raise TypeError("MoveKind's `about`, `choice`, `holds` and `text` are texts")
        if not isinstance(self.choices, Mapping) or (self.choices and (self.choice or self.holds)):
            raise TypeError('MoveKind takes `choice` and `holds`, or else `choices` like {"amount": "number"}')
        for name, holds in (chosen := choices_of(self)).items():
            if not (isinstance(name, str) and name.isidentifier() and holds in _HELD):
                raise ValueError(
                    f"MoveKind's `choice` needs a name such as `amount`, and `holds` one of {', '.join(_HELD)}"
                )
        words, holes = (pieces := pieces_of(self.text))[::2], pieces[1::2]
        if self.text and (sorted(holes) != sorted(chosen) or not words[0].strip() or set("{}") & set("".join(words))):
            example = " ".join(["word", *(f"{{{name}}}" for name in chosen)])
            raise ValueError(f"MoveKind's `text` begins with a word, and has each choice once in braces: {example!r}")


def choices_of(kind: MoveKind) -> Mapping[str, str]:
    """For the engine: the type of each of a move's choices, by name."""
    return {kind.choice: kind.holds} if kind.choice or kind.holds else kind.choices


def pieces_of(text: str) -> list[str]:
    """For the engine: a move's text, as words and the names of choices by turns."""
    return re.split(r"\{(\w+)\}", text)


Choice: TypeAlias = Number | OneOf | SomeOf


@dataclass(frozen=True)
class Ask:
    """A question, which a phase's method returns in order to pause the game.

    `offers` maps each seat that is asked to its moves, and each move's word to its choice; None is the bare word.
    `{0: {"bid": Number(1, 5), "pass": None}}` lets seat 0 play `bid 1` to `bid 5`, or `pass`. A move with several
    choices has a dict of them, which may be combined in any way: `{"give": {"card": OneOf(hand), "to": OneOf(seats)}}`.

    `then` names the phase's method that runs next, and finds what was played in `table.answers`.

    With `sealed`, every seat answers, and the others learn only what the phase then tells them. Without it, several
    seats are a race: the first to move is the only one to answer. If nobody has a move, `then` runs at once.

    A sample deals hidden things afresh, and so calls again the method that asked, provided that it changed nothing.
    So work out offers that depend on a secret in a method that only reads; `Ask({}, then="offer")` goes straight to it.
    """

    offers: Mapping[int, Mapping[str, Choice | Mapping[str, Choice] | None]]
    then: str
    sealed: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.then, str):
            raise TypeError(f"Ask's `then` is the name of a method, in quotes, not {self.then!r}")
        if not isinstance(self.offers, Mapping) or not all(
            _is_whole(seat) and isinstance(moves, Mapping) for seat, moves in self.offers.items()
        ):
            raise TypeError('Ask\'s offers map each seat to its moves, like {0: {"bid": Number(1, 5), "pass": None}}')
        for moves in self.offers.values():
            for word, choice in moves.items():
                if not isinstance(word, str) or not word.strip():
                    raise TypeError(f"a move in an Ask is named by a word, not by {word!r}")
                if isinstance(choice, Mapping):
                    if not choice or not all(isinstance(k, str) and isinstance(c, Choice) for k, c in choice.items()):
                        raise TypeError(f"the choices of `{word}` map names to a Number, OneOf or SomeOf: {choice!r}")
                elif not isinstance(choice, Choice | None):
                    raise TypeError(f"the choice of `{word}` must be a Number, OneOf, SomeOf or None, not {choice!r}")


@dataclass(frozen=True, init=False)
class Then:
    """What a method returns in order to go straight on with another, or with itself: `Then("throw", tied)`.

    That one is called with the table and these `args`: numbers, texts, flags, None and tuples of those. In play it is
    just a call. But the solver can stop there and merge the ways that have come to the same, so it is how to write a
    loop that rolls until something comes up.
    """

    method: str
    args: tuple[Any, ...]

    def __init__(self, method: str, *args: Any) -> None:
        if not isinstance(method, str):
            raise TypeError(f"Then takes the name of a method, in quotes, not {method!r}")
        if not _is_plain(args):
            raise TypeError(f"Then passes on only numbers, texts, flags, None and tuples of those, not {args!r}")
        object.__setattr__(self, "method", method)
        object.__setattr__(self, "args", args)


@dataclass(frozen=True)
class Answer:
    """What one seat played: the `move`'s word, and the `value` chosen.

    That is None for a bare word, and a dict by name for a move that was offered with a dict of choices.
    """

    move: str
    value: Any = None


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if type(value) is tuple else isinstance(value, int | Fraction | str | None)


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)
