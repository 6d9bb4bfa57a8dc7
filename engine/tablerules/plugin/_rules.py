"""What a plugin adds to the ruleset language: steps, phases and functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from tablerules._base.suggestions import suggest
from tablerules.plugin._asking import Ask, MoveKind, Then
from tablerules.plugin._table import Table

_SINGULARS = ("number", "flag", "text", "card", "player")
_TYPES = (*_SINGULARS, *(name + "s" for name in _SINGULARS))


class _Usable:
    """Something that a ruleset names with `use`, and sets up with `with`."""

    schema: dict[str, Any] = {"type": "object"}
    """The JSON Schema of `with`. A ruleset that doesn't fit it is refused before play.

    A property whose `format` is `variable`, `pile`, `dice` or `value` must name one in the game; a `value` is anything
    that `Table.get` can read.
    """

    def describe(self, args: Mapping[str, Any]) -> str:
        """A sentence for the rules sheet, given the `with` mapping. By default, the docstring's first line."""
        for kind in type(self).__mro__:
            if kind.__module__ == __name__:
                break
            if text := (kind.__doc__ or "").strip():
                return text.splitlines()[0]
        return ""


class Step(_Usable):
    """A step that runs to its end without asking anyone. Subclass it, and write `run`.

    One object serves every game and every copy of a game, so it must keep nothing on itself. Since it can't pause,
    its rolls fire no triggers, and `change` triggers run when it returns.
    """

    def run(self, table: Table) -> Then | None:
        """Carry out the step. Raise `PlayFault`, with the reason in plain words, if the ruleset asks the impossible."""
        raise NotImplementedError


class Phase(_Usable):
    """A phase that may ask the players. Subclass it, and write `start`.

    Each method takes the table, and returns an `Ask` to pause or None to end the phase. Once the ask is answered,
    the method named by its `then` runs:

        class Guess(Phase):
            def start(self, table):
                return Ask({seat: {"guess": Number(1, 6)} for seat in table.seats}, then="settle", sealed=True)

            def settle(self, table):
                for seat, answer in table.answers.items():
                    table.say(f"{table.name(seat)} guessed {answer.value}.")

    A game may be copied, saved or dealt afresh at any ask, so the object must keep nothing on itself. What it must
    remember, it declares in `things`. Raise `PlayFault`, with the reason in plain words, if the ruleset asks the
    impossible.
    """

    things: dict[str, Any] = {}
    """The phase's own state, written as in a ruleset: `{"table": {"pot": 0}, "player": {"passed": False}}`.

    `table.get` and `table.set` reach these by name. They are private: the ruleset and other phases can't. They
    keep their values from one run of the phase to the next.
    `"layout": {"pot": {"hide": True}}` keeps one off the screen.
    """

    moves: dict[str, MoveKind] = {}
    """The moves that it may offer, by word: `{"bid": MoveKind("Offer some coins.", "amount", "number")}`.

    A ruleset's triggers, strategies, `can` and `layout` can name these, and tables draw their choices by type. It
    may offer others too.
    """

    def start(self, table: Table) -> Ask | Then | None:
        """Begin the phase."""
        raise NotImplementedError


@dataclass(frozen=True)
class Function:
    """A function for formulas, which call it by the name that the hook gives it: `acme.spread(dice)`.

    `takes` has a type for each argument, and `gives` is the result's. The types are number, flag, text, card and
    player, and for lists numbers, flags, texts, cards and players. They are checked before play.

    `call` must be pure: it may run at any time, and any number of times. A number is an int or a Fraction and never
    a float, a card is a `Card`, and a player is a seat.
    """

    call: Callable[..., Any]
    takes: tuple[str, ...]
    gives: str
    _: KW_ONLY
    says: str = ""
    """Its words on a rules sheet, with `{0}` for the first argument: "the spread of {0}", or "{0} is a flush"."""
    about: str = ""
    """A sentence that explains it, for a sheet that uses those words."""
    title: str = ""
    """What it is called in a breakdown of a score. By default, the rule that it is in, or else its own name."""
    parts: Callable[..., Iterable[tuple[Any, ...]]] | None = None
    """Takes the same arguments, and gives a breakdown's lines, which add up to the result.

    Each is `(words, number)`, or `(words, number, cards)` to show the cards behind it.
    """

    def __post_init__(self) -> None:
        if not callable(self.call):
            raise TypeError(f"Function needs something to call, not {self.call!r}")
        if isinstance(self.takes, str):
            raise TypeError(f'Function\'s `takes` is a tuple: write ("{self.takes}",), with the comma')
        object.__setattr__(self, "takes", tuple(self.takes))
        for name in (*self.takes, self.gives):
            if name not in _TYPES:
                raise ValueError(f"{name!r} is not a type; {suggest(str(name), _TYPES, 'types')}")
        if not all(isinstance(each, str) for each in (self.says, self.about, self.title)):
            raise TypeError("Function's `says`, `about` and `title` are texts")
        try:
            self.says.format(*self.takes)
        except (LookupError, ValueError, AttributeError, TypeError):
            holes = ", ".join(f"{{{at}}}" for at in range(len(self.takes))) or "nothing"
            raise ValueError(f"Function's `says` may have {holes} in braces, and it is {self.says!r}") from None
        if self.parts is not None and not (callable(self.parts) and self.gives == "number"):
            raise TypeError("Function's `parts` is something to call, for a function that gives a number")
