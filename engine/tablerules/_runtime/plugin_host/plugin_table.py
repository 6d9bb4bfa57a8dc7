"""The table that a plugin's step or phase is handed."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tablerules._base.errors import PlayFault
from tablerules._base.suggestions import suggest
from tablerules._base.text import listed
from tablerules._base.value_types import PILE, Type, list_of
from tablerules._runtime.model.setup import Thing
from tablerules._runtime.model.slots import CURRENT, DECLARED, EVENTS, NEXT, REVERSED, SETUP, Slots, spend
from tablerules._runtime.plugin_host.conversion import cards_of, from_plugin, seat_of, to_plugin
from tablerules._runtime.primitives import cards as piles
from tablerules._runtime.primitives import dice, rows, things, turns
from tablerules._runtime.primitives.moves import Formula
from tablerules._runtime.visibility import events, ledger
from tablerules.plugin import Answer, Card, MoveKind, Phase, Step


@dataclass
class ReadableValue:
    """An option or rule that a plugin may read."""

    value: Formula
    type: Type
    needs_seat: bool


@dataclass(eq=False)
class Use:
    """One `use` step of a ruleset: the plugin's step or phase, its arguments, and what it may reach.

    Its things and readings go by their names as formulas spell them.
    """

    name: str
    plugin: str
    code: Phase | Step
    args: dict[str, Any]
    things: dict[str, Thing]
    readings: dict[str, ReadableValue]
    ending: int | None
    """The slot that says that it has ended the game; None where the game is over already."""
    moves: Mapping[str, MoveKind]
    has_triggers: bool = False
    """Whether any trigger is on one of its moves. They are then logged before those fire."""


Watch = Callable[[str, str], None]
"""Is told of each use of the table before it is made: the method, and the thing's name as formulas spell it."""


class PassThroughError(BaseException):
    """Carries an error that is not the plugin's fault out through the plugin, past any `except Exception`."""

    def __init__(self, error: Exception) -> None:
        self.error = error


@dataclass
class Access:
    """The slots that a plugin's table works on for the length of one call, and whether it has changed them."""

    slots: Slots | None
    watch: Watch | None = None
    changed: bool = False
    ended: bool = False


class PluginTable:
    """The `Table` of `tablerules.plugin`, which documents it."""

    def __init__(self, reach: Access, use: Use, me: int | None, answers: Mapping[int, Answer]) -> None:
        self._reach, self._use = reach, use
        self.args, self.me, self.answers = copy.deepcopy(use.args), me, answers
        self.players: int = self._v[SETUP].players

    @property
    def _v(self) -> Slots:
        if self._reach.slots is None:
            raise PlayFault("it used a table that it had kept from an earlier call")
        spend(self._reach.slots, 10)
        return self._reach.slots

    def _to_change(self) -> Slots:
        self._reach.changed = True
        return self._v

    def _note(self, method: str, name: object = "") -> None:
        try:
            if self._reach.watch:
                self._reach.watch(method, _spelt(name))
        except Exception as error:
            raise PassThroughError(error) from None

    @property
    def seats(self) -> tuple[int, ...]:
        return turns.still_in(self._v)

    def _find(self, name: str, seat: int | None, *kinds: str) -> tuple[Thing, int]:
        thing = self._use.things.get(_spelt(name))
        if thing is None or thing.kind not in kinds:
            known = [name for name, thing in self._use.things.items() if thing.kind in kinds]
            what = listed(kinds, "or") if len(kinds) < 3 else "thing, option or rule"
            known += self._use.readings if len(kinds) > 2 else ()
            raise PlayFault(f"the game has no {what} called `{name}`; {suggest(str(name), known, 'names')}")
        if thing.row:
            raise PlayFault(f"`{name}` is a row of piles, which a plugin can read but not change")
        return thing, thing.slot_of(self._whose(name, seat) if thing.per_player else 0, self.players)

    def _whose(self, name: str, seat: int | None) -> int:
        if seat is None and self.me is None:
            raise PlayFault(f"each player has their own `{name}`, so it needs a seat")
        return seat_of(self._v, self.me if seat is None else seat)

    def _seats(self, seats: Iterable[int] | None) -> list[int] | None:
        if seats is not None and not isinstance(seats, Iterable):
            raise PlayFault(f"`to` is a list of seats: write to=[{seats!r}]")
        return None if seats is None else [seat_of(self._v, seat) for seat in seats]

    def get(self, name: str, seat: int | None = None) -> Any:
        self._note("get", name)
        v = self._v
        if reading := self._use.readings.get(_spelt(name)):
            whose = self._whose(name, seat) if reading.needs_seat else 0
            return to_plugin(v, reading.value(v, whose), reading.type)
        if name == "current" and name not in self._use.things:
            return v[CURRENT]
        if (row := self._use.things.get(_spelt(name))) and row.row:
            first = row.slot_of(self._whose(name, seat) if row.per_player else 0, self.players)
            return to_plugin(v, rows.piles(v, first), list_of(PILE))
        thing, slot = self._find(name, seat, "variable", "dice", "pile")
        value = slot if thing.kind == "pile" else turns.next_player(v) if slot == NEXT else v[slot]
        return to_plugin(v, value, thing.type)

    def set(self, name: str, value: Any, seat: int | None = None, *, why: str = "") -> None:
        self._note("set", name)
        with ledger.giving_reason(v := self._to_change(), str(why)):
            self._set(v, name, value, seat)

    def _set(self, v: Slots, name: str, value: Any, seat: int | None) -> None:
        thing, slot = self._find(name, seat, "variable", "dice")
        value = from_plugin(v, value, thing.type)
        if value is None and (thing.kind == "dice" or thing.type.keys or not thing.listed):
            raise PlayFault(f"`{name}` can't be set to None")
        if slot == REVERSED:
            turns.set_reversed(v, value)
        elif thing.listed:
            things.assign(v, slot, dice.turn(v, slot, value) if thing.kind == "dice" else value)
        else:
            v[slot] = value

    def roll(self, name: str, seat: int | None = None, *, by: int | None = None, keep: Iterable[int] = ()) -> Any:
        v = self._to_change()
        thing, slot = self._find(name, by if seat is None else seat, "dice")
        kept = from_plugin(v, keep, list_of(thing.type.item or thing.type))
        if kept and thing.type.item is None:
            raise PlayFault(f"`{name}` is one die, so none of it can be kept")
        self._note("roll", name)
        if kept:
            self._note("get", name)
        roller = seat_of(v, by) if by is not None else None if thing.per_player else self.me
        try:
            dice.roll(v, slot, roller, None, kept)
        except PlayFault:
            raise
        except Exception as error:  # From the function that `rolls` may be, which belongs to whoever started the game.
            raise PassThroughError(error) from None
        return v[slot]

    def shuffle(self, name: str, seat: int | None = None) -> None:
        self._note("shuffle", name)
        piles.shuffle(self._to_change(), self._find(name, seat, "pile")[1])

    def move(self, cards: Iterable[Card], to: str, seat: int | None = None, *, why: str = "") -> None:
        self._note("move", to)
        with ledger.giving_reason(v := self._to_change(), str(why)):
            piles.move(v, cards_of(self._v, cards), self._find(to, seat, "pile")[1])

    def reveal(self, what: Iterable[Card] | str, to: Iterable[int] | None = None, *, seat: int | None = None) -> None:
        self._note("reveal", what if isinstance(what, str) else "")
        v = self._to_change()
        if not isinstance(what, str):
            piles.reveal(v, cards_of(v, what), self._seats(to))
            return
        thing, slot = self._find(what, seat, "variable", "dice", "pile")
        if thing.kind == "pile":
            piles.reveal(v, v[slot], self._seats(to))
        elif thing.listed:
            things.reveal(v, [slot], self._seats(to))

    def say(self, text: str, to: Iterable[int] | None = None, *, data: Mapping[str, Any] | None = None) -> None:
        v = self._v
        audience = events.audience(v, self._seats(to))
        words, details = str(text), json.dumps(dict(data), allow_nan=False) if data else "{}"
        if v[EVENTS] is not None:
            v[EVENTS].append(events.RawEvent("say", self.me, audience, lambda _: (words, json.loads(details))))

    def end_game(self, winners: Iterable[int] | None = None) -> None:
        v = self._to_change()
        if self._use.ending is None:
            raise PlayFault("it ended the game, which is already over here")
        if winners is not None:
            if not isinstance(winners, Iterable):
                raise PlayFault(f"`winners` is a list of seats: write [{winners!r}]")
            v[DECLARED] = tuple(sorted({seat_of(v, seat) for seat in winners}))
        v[self._use.ending] = self._reach.ended = True

    def name(self, seat: int) -> str:
        return events.who(seat_of(self._v, seat))


def _spelt(name: object) -> str:
    return str(name).replace("-", "_").replace(" ", "_")
