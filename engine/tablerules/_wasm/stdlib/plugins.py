"""The module's side of its calls out to plugins, and the table for a bundled step that needs none."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from types import FunctionType
from typing import Any

from tablerules._runtime.model.setup import Thing
from tablerules._runtime.model.slots import NEXT, SETUP, Slots, spend
from tablerules._runtime.plugin_host.plugin_table import Use
from tablerules._runtime.primitives import dice, turns
from tablerules._wasm.marshalling import HostCode
from tablerules._wasm.stdlib import raw
from tablerules._wasm.stdlib.raw import replaces
from tablerules.plugin import Phase, Then

__translated__ = True

Value = Any
_CHUNK = 64
_STEP_WORK, _CALL_WORK = 1_100, 60
"""More than Python charges, so that whatever passes the limit there traps here, and is left for Python to judge."""


def as_key(value: Value) -> Value:
    """An argument as it is remembered. A combination equals its cards in any order, but a plugin may care."""
    return tuple(value) if isinstance(value, tuple | list) else value


def call_pure(v: Slots, key: Value) -> Value:
    """What a plugin's function gives. `key` is its code and its arguments, and Python is asked only once for each."""
    found, work = raw.remembered(_asked, key)
    spend(v, work)
    return found


def _asked(code: HostCode, *args: Value) -> Value:
    return raw.call_out(code, (args,))


def _call_method(thing: Any, name: str, *args: Any) -> Any:
    return getattr(thing, name)(*args)


def _next_few(items: Iterator[Any]) -> tuple[Any, ...]:
    return tuple(islice(items, _CHUNK))


def _first_few(thing: Any) -> tuple[tuple[Any, ...], Iterator[Any]]:
    return _next_few(items := iter(thing)), items


ATTRIBUTE, METHOD = HostCode(getattr), HostCode(_call_method)
_TRUTH, _FIRST_FEW, _NEXT_FEW = HostCode(bool), HostCode(_first_few), HostCode(_next_few)


class Proxy:
    """An object that stays in Python, such as what a phase has asked. `dispatch` calls out for any other name."""

    def __bool__(self) -> bool:
        return raw.call_out(_TRUTH, (self,))

    def __iter__(self) -> Iterator[Value]:
        some, rest = raw.call_out(_FIRST_FEW, (self,))
        while some:
            yield from some
            some = raw.call_out(_NEXT_FEW, (rest,)) if len(some) == _CHUNK else ()


def bundled(use: Use) -> tuple[Any, ...]:
    """The constants for `run_bundled`. Python works these out while compiling."""
    code, names = use.code, [*use.things, *(each for each in use.args.values() if isinstance(each, str))]
    things = {name: use.things.get(name.replace("-", "_").replace(" ", "_")) for name in names}
    methods = {
        name: each for name, each in vars(type(code)).items() if type(each) is FunctionType and name != "describe"
    }
    return code, methods, "start" if isinstance(code, Phase) else "run", use.args, things


def run_bundled(v: Slots, me: int | None, code: Value, methods: Value, first: str, args: Value, things: Value) -> None:
    """Run a step that is translated, or a phase that is and never asks."""
    table, due = NativeTable(v, me, args, things), going_on(first)
    while due is not None:
        spend(v, _STEP_WORK)
        due = methods[due[0]](code, table, *due[1])


@replaces(Then)
def going_on(method: str, *args: Value) -> Value:
    return method, args


class NativeTable:
    """As much of a plugin's `Table` as the bundled plugins use. Python gives the message for whatever is wrong."""

    def __init__(self, v: Slots, me: int | None, args: Value, things: dict[str, Thing]) -> None:
        self._v, self.me, self.args, self._things = v, me, args, things

    @property
    def seats(self) -> tuple[int, ...]:
        spend(self._v, _CALL_WORK)
        return turns.still_in(self._v)

    def roll(self, name: str, *, by: int) -> Value:
        v: Slots = self._v
        thing = self._things[name]
        spend(v, _CALL_WORK)
        assert thing.kind == "dice"
        slot = thing.slot_of(by, v[SETUP].players)
        dice.roll(v, slot, by, None, ())
        return v[slot]

    def set(self, name: str, seat: int) -> None:
        v: Slots = self._v
        spend(v, _CALL_WORK)
        assert self._things[name].slot == NEXT
        v[NEXT] = seat

    def name(self, seat: int) -> str:
        spend(self._v, _CALL_WORK)
        return ""

    def say(self, text: str) -> None:
        spend(self._v, _CALL_WORK)
