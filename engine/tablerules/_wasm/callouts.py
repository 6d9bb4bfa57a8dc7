"""Translating the primitives that run a plugin's code, which stays in Python, as calls out of the module.

Nothing here knows what those primitives do. Each is run by Python on a copy of the slots; see `host`. The arguments
that are constants are bound while compiling, and never enter the module.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType
from typing import Any

from tablerules._base import limits
from tablerules._compiler.ir.primitives import PRIMITIVES
from tablerules._runtime.model.slots import SETUP, WORK, Slots
from tablerules._runtime.plugin_host import calls
from tablerules._runtime.plugin_host.plugin_table import Use
from tablerules._wasm import layout, wat
from tablerules._wasm.builder import FunctionBuilder
from tablerules._wasm.invariants import runs_natively
from tablerules._wasm.marshalling import HostCode
from tablerules._wasm.sources import CALLED_OUT, is_translated
from tablerules._wasm.stdlib import plugins, raw
from tablerules._wasm.wat import Fragment, known


def is_call_out(function: Any) -> bool:
    """Whether it is a primitive of the plugin host, or is marked `called_out`. Either takes the slots first."""
    if not isinstance(function, FunctionType) or is_translated(function):
        return False
    is_hosts = function.__module__.startswith(str(calls.__package__))
    return function in CALLED_OUT or (function in PRIMITIVES and (is_hosts or PRIMITIVES[function].opaque))


def translated(f: FunctionBuilder, function: Callable[..., Any], args: list[Fragment]) -> Fragment:
    """A call of such a function."""
    v, *others = args
    if function in (calls.run_step, calls.advance) and isinstance(use := others[0].value, Use) and runs_natively(use):
        return f.apply(plugins.run_bundled, [v, others[1], *map(known, plugins.bundled(use))])
    f.module.calls_out = True
    fixed, given = [each.value for each in others], [each for each in others if not each.is_known]
    if function is calls.call:
        code = HostCode(partial(_with_its_work, function, f.module.given.slots[SETUP].initial, fixed))
        keys = [each if each.kind in (wat.INT, wat.FLAG) else f.apply(plugins.as_key, [each]) for each in given]
        return f.apply(plugins.call_pure, [v, f.make(layout.TUPLE, [known(code), *keys])])
    code = HostCode(partial(_on_slots, function, fixed), function not in CALLED_OUT)
    return f.apply(raw.call_out, [known(code), f.make(layout.TUPLE, [v, *given])])


def _all_of(fixed: list[Any], given: Iterator[Any]) -> list[Any]:
    return [next(given) if each is wat.UNKNOWN else each for each in fixed]


def _on_slots(function: Callable[..., Any], fixed: list[Any], v: Slots, *given: Any) -> Any:
    return function(v, *_all_of(fixed, iter(given)))


def _with_its_work(function: Callable[..., Any], initial: Slots, fixed: list[Any], given: Any) -> tuple[Any, int]:
    """A pure primitive's result, and the work that it cost, which is all that it would have changed in the slots."""
    v = initial[:]
    v[WORK] = limits.WORK
    return function(v, *_all_of(fixed, iter(given))), limits.WORK - v[WORK]
