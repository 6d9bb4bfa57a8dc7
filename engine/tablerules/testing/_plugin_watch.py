"""Instrumentation of one plugin's code, to catch state that it keeps and randomness of its own.

State is found by comparing snapshots of all that the plugin's objects and modules hold, before and after a call.
Randomness is found by a `sys.setprofile` hook that notices calls of `random` generators and `os.urandom`.
"""

from __future__ import annotations

import os
import random
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count
from types import FrameType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from tablerules._base.errors import Place
from tablerules._syntax.registry import Provided, Registry
from tablerules.plugin import Function, Phase, Step, Table

_GENERATOR = random.Random.__base__ or random.Random
_MOST_INSPECTED = 300
"""Calls of each method that are looked at before and after. Looking costs far more than a call does."""
_DEPTH = 8


class Watch:
    """Monitors the calls of a plugin's phases, steps and functions, and collects the problems found."""

    def __init__(self, names: Mapping[str, tuple[str, ...]]) -> None:
        self.names = {name for kind in ("phases", "steps", "functions") for name in names.get(kind, ())}
        self.problems: dict[tuple[str, str], str] = {}
        self.called: list[str] = []
        """The name behind each call, since this was last emptied."""
        self.endings = 0
        """How often a phase has ended."""
        self.calls: Counter[tuple[str, str]] = Counter()

    def note(self, name: str, kind: str, problem: str) -> None:
        """Record a problem with the plugin's `name`, unless it has one of this kind already."""
        self.problems.setdefault((name, kind), f"`{name}` {problem}")

    def call(self, name: str, owner: object, code: Callable[..., Any], *args: Any) -> Any:
        """Call `code`, which belongs to `owner`, and note whether it changes the plugin's state or uses randomness."""
        key = (name, getattr(code, "__name__", ""))
        self.called.append(name)
        self.calls[key] += 1
        before = _state_snapshot(owner) if self.calls[key] <= _MOST_INSPECTED else None
        profiler = sys.getprofile()
        if profiler is None:
            sys.setprofile(partial(self._notice_chance, name))
        try:
            result = code(*args)
        finally:
            if profiler is None:
                sys.setprofile(None)
        if before is not None and (after := _state_snapshot(owner)) != before:
            where = min(place for place in before.keys() | after.keys() if before.get(place) != after.get(place))
            advice = "declare it in `things`" if isinstance(owner, Phase) else "keep it in a thing of the ruleset"
            self.note(name, "state", f"keeps state in `{where}`, which every copy of a game would share; {advice}")
        self.endings += isinstance(owner, Phase) and result is None
        return result

    def call_function(self, name: str, function: Function, *args: Any) -> Any:
        """Call a function, and note whether its `parts` fail to add up to what it gives."""
        result = self.call(name, function.call, function.call, *args)
        if function.parts and (added := sum(part[1] for part in function.parts(*args))) != result:
            self.note(name, "parts", f"gave {result}, but its `parts` add up to {added}")
        return result

    def _notice_chance(self, name: str, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and (function is os.urandom or isinstance(getattr(function, "__self__", 0), _GENERATOR)):
            self.note(name, "chance", "uses its own randomness; take all chance from `table.roll` and `table.shuffle`")


class WatchedRegistry(Registry):
    """A registry that wraps one plugin's phases, steps and functions, so that each call goes through `watch`."""

    watch: Watch

    def find(self, kind: str, name: str, place: Place | None = None) -> Provided | None:
        found = super().find(kind, name, place)
        if found is None or name not in self.watch.names or kind not in ("phases", "steps", "functions"):
            return found
        code = found.value
        if isinstance(code, Function):
            return replace(found, value=replace(code, call=partial(self.watch.call_function, name, code)))
        watched: Any = _WatchedPhase if isinstance(code, Phase) else _WatchedStep
        return replace(found, value=watched(code, partial(self.watch.call, name, code)))


class _Watched:
    """A proxy for a plugin's step or phase, which runs each of its methods through `Watch.call`."""

    def __init__(self, inner: Step | Phase, call: Callable[..., Any]) -> None:
        self._inner, self._call, self.schema = inner, call, inner.schema

    def __getattr__(self, name: str) -> Any:
        found = getattr(object.__getattribute__(self, "_inner"), name)
        return partial(self._call, found) if callable(found) else found


class _WatchedStep(_Watched, Step):
    """The proxy for a step."""

    def run(self, table: Table, *args: Any) -> Any:
        return self.__getattr__("run")(table, *args)


class _WatchedPhase(_Watched, Phase):
    """The proxy for a phase."""

    def __init__(self, inner: Phase, call: Callable[..., Any]) -> None:
        super().__init__(inner, call)
        # A phase written before moves could be declared may have a method of that name.
        self.things, self.moves = inner.things, self.__getattr__("moves")

    def start(self, table: Table, *args: Any) -> Any:
        return self.__getattr__("start")(table, *args)


def _state_snapshot(owner: object) -> dict[str, Any]:
    """Every value that the object, its classes and the modules of its package hold, by where it is held."""
    homes = [owner] if isinstance(owner, FunctionType | MethodType) else type(owner).__mro__
    packages = {(each.__module__ or "").partition(".")[0] for each in homes} - {"tablerules", *sys.stdlib_module_names}
    modules = [module for name, module in list(sys.modules.items()) if name.partition(".")[0] in packages]
    found: dict[str, Any] = {}
    seen: set[int] = set()

    def look(place: str, value: Any, depth: int) -> None:
        if isinstance(value, str | bytes | int | float | None | count | bytearray):
            found[place] = repr(value)
            return
        found[place] = id(value)
        if id(value) not in seen and depth:
            seen.add(id(value))
            for within, each in _parts(value, packages):
                look(place + within, each, depth - 1)

    for each in homes:
        look(getattr(each, "__name__", ""), each, _DEPTH)
    look("self", owner, _DEPTH)
    for module in modules:
        for within, each in _attributes(module):
            look(within[1:], each, _DEPTH)
    return found


def _parts(value: Any, packages: set[str]) -> Iterator[tuple[str, Any]]:
    """The values directly inside a value, each with the suffix that leads to it.

    Other packages' objects are not looked into: a logger's or a pattern's caches are no state of the plugin's.
    """
    if isinstance(value, dict):
        yield from ((f"[{key!r}]", each) for key, each in value.items())
    elif isinstance(value, list | tuple | deque):
        yield from ((f"[{index}]", each) for index, each in enumerate(value))
    elif isinstance(value, set):
        yield "", repr(sorted(map(repr, value)))
    elif isinstance(value, MethodType):
        yield from (("", value.__func__), (".__self__", value.__self__))
    elif isinstance(value, SimpleNamespace) or _package(value) in packages:
        yield from _attributes(value)
        if isinstance(value, FunctionType):
            yield from ((f" (default {index})", each) for index, each in enumerate(value.__defaults__ or ()))
            yield from ((f" ({name})", each) for name, each in (value.__kwdefaults__ or {}).items())
            for name, cell in zip(value.__code__.co_freevars, value.__closure__ or (), strict=True):
                try:
                    yield f" ({name})", cell.cell_contents
                except ValueError:  # Not yet given a value.
                    continue


def _package(value: Any) -> str:
    if isinstance(value, ModuleType):
        return ""
    home = value if isinstance(value, type | FunctionType) else type(value)
    return str(home.__module__).partition(".")[0]


def _attributes(value: Any) -> Iterator[tuple[str, Any]]:
    slots = () if isinstance(value, type | ModuleType) else getattr(value, "__slots__", ())
    held = {**getattr(value, "__dict__", {}), **{name: getattr(value, name, None) for name in slots}}
    return ((f".{name}", each) for name, each in held.items() if not name.startswith("__"))
