"""The game in play, as a plugin's step or phase sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from tablerules.plugin._asking import Answer, Card


class Table(Protocol):
    """The only way in which a plugin reads or changes a game. It is good for one call: don't keep it.

    Seats count from 0. Things go by their names in the ruleset; where each player has one, `seat` says whose.
    A plugin sees everything, as a dealer might, and players learn only what it reveals, says or makes public.
    Take all chance from `roll` and `shuffle`, so that one seed gives one game.
    """

    @property
    def args(self) -> Mapping[str, Any]:
        """The ruleset's `with` mapping as plain data, already checked against the `schema`."""

    @property
    def seats(self) -> Sequence[int]:
        """The seats still in the game, in order."""

    @property
    def players(self) -> int:
        """How many players began the game."""

    @property
    def me(self) -> int | None:
        """The seat that formulas call `me` here, or None if there is none."""

    @property
    def answers(self) -> Mapping[int, Answer]:
        """What each seat played at this phase's last `Ask`. After a race it holds one seat, or none if nobody could."""

    def get(self, name: str, seat: int | None = None) -> Any:
        """The value of a thing, an option, a rule without arguments, or one that every game has.

        Those are `current`, `next_player`, `reversed`, `out` and `skips`. A pile is a tuple of `Card`, its top card
        last. A player is a seat, and a sheet is a dict. One die is its face, and several are a tuple.
        """

    def set(self, name: str, value: Any, seat: int | None = None, *, why: str = "") -> None:
        """Give a variable or dice a new value, of the kind that `get` returns. Cards go by `move`.

        If that changes a score, `why` is its line in the breakdown: "nearest guess".
        """

    def roll(self, name: str, seat: int | None = None, *, by: int | None = None, keep: Iterable[int] = ()) -> Any:
        """Roll the dice called `name`, but for those that show the faces in `keep`, and return them as `get` would.

        The log names `by` as the one who rolled.
        """

    def shuffle(self, name: str, seat: int | None = None) -> None:
        """Shuffle a pile. Whoever knew where its cards lay no longer does."""

    def move(self, cards: Iterable[Card], to: str, seat: int | None = None, *, why: str = "") -> None:
        """Take cards from wherever they lie, and put them on the pile called `to`. `why` is as for `set`."""

    def reveal(self, what: Iterable[Card] | str, to: Iterable[int] | None = None, *, seat: int | None = None) -> None:
        """Show cards, or the thing of that name, to these seats or to everyone. Cards stay where they lie."""

    def say(self, text: str, to: Iterable[int] | None = None, *, data: Mapping[str, Any] | None = None) -> None:
        """Add a sentence to the log of these seats, or of everyone. To say a secret reveals it.

        `data`, ready for JSON, becomes the event's, for observers and bots to read.
        """

    def end_game(self, winners: Iterable[int] | None = None) -> None:
        """End the game when this method returns, whatever it returns.

        With `winners` it is as the step `win`, and without as `end: game`, which leaves it to the ruleset who has won.
        """

    def name(self, seat: int) -> str:
        """A marker to put in the text of `say`, which the log turns into that player's name. Never look inside it."""
