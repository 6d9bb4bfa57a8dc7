"""Compiling a linked module with wasmtime, and calling it from Python."""

from __future__ import annotations

import faulthandler
import gc
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from typing import Any

import wasmtime
from wasmtime import _ffi

from tablerules._wasm import layout
from tablerules._wasm.engine_choice import NativeUse
from tablerules._wasm.errors import Trapped, Unsupported
from tablerules._wasm.host import NativeCall
from tablerules._wasm.invariants import Invariants
from tablerules._wasm.inventory import Inventory
from tablerules._wasm.linker import MEMORY_BYTES, link
from tablerules._wasm.marshalling import ModuleInterface
from tablerules._wasm.storing import ModuleStore


@cache
def _engine(checked: bool) -> wasmtime.Engine:
    """Traps are signals, which is fastest, unless they are `checked` for in the code.

    That is for while `faulthandler` is on. It takes those signals for crashes, and when it is turned off it removes
    any handler that came after its own.
    """
    config = wasmtime.Config()
    config.wasm_tail_call = True
    config.parallel_compilation = False  # A process that was forked afterwards would wait for ever for its threads.
    config.signals_based_traps = not checked
    # `Config` has no property for this, so it is set through the C interface. Without it the code is only slower.
    if heed_hints := getattr(_ffi, "wasmtime_config_wasm_branch_hinting_set", None):
        heed_hints(config.ptr(), True)
    return wasmtime.Engine(config)


@lru_cache(maxsize=16)
def _compiled(text: str, checked: bool) -> wasmtime.Module:
    try:
        return wasmtime.Module(_engine(checked), text)
    except wasmtime.WasmtimeError as error:
        raise Unsupported("its rules are more than WebAssembly can take") from error


@contextmanager
def _uncollected() -> Iterator[None]:
    """Translating makes so many small objects that looking for cycles among them could take longer than it does."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _closure_of(entry: Any) -> tuple[Any, ...]:
    return entry, *(cell.cell_contents for cell in entry.__closure__ or ())


class Executable:
    """A Python function compiled to WebAssembly. Calling it gives the function's result, or raises `Trapped`.

    The arguments are copied in, so the caller sees no change to them. Each thread has an instance and a memory of its
    own.
    """

    def __init__(
        self, given: Invariants, entry: Callable[..., Any], classes: Iterable[type] = (), facts: object = None
    ) -> None:
        """With `facts`, which must tell it from any other whose inventory is alike, it is kept on the disk."""
        self.use, self.is_cross_checked = NativeUse(), False
        self._modules: dict[bool, wasmtime.Module] = {}
        self._threads = threading.local()
        checked, classes, store = faulthandler.is_enabled(), tuple(classes), None
        with _uncollected(), suppress(Unsupported, wasmtime.WasmtimeError):
            if facts is not None:
                store = ModuleStore(Inventory(given, _closure_of(entry), classes), facts, checked)
            if store and (stored := store.read()):
                self._modules[checked] = wasmtime.Module.deserialize(_engine(checked), stored.code)
                self._interface, self._text = stored.interface, stored.text
        if not self._modules:
            self._compile(given, entry, classes, checked, store)
        self._instance()

    def _compile(
        self, given: Invariants, entry: Any, classes: Iterable[type], checked: bool, store: ModuleStore | None
    ) -> None:
        with _uncollected():
            self.linker = link(given, entry, classes)
        if self.linker.arena > MEMORY_BYTES // 2:
            raise Unsupported("its constants are too large")
        self._interface, self._text = self.linker.interface(), self.linker.text
        self._modules[checked] = _compiled(text := self._text(), checked)
        if store:
            store.write(self._interface, bytes(self._modules[checked].serialize()), text)

    def _instance(self) -> _Instance:
        checked, made = faulthandler.is_enabled(), vars(self._threads).setdefault("instances", {})
        if checked not in made:
            if checked not in self._modules:
                self._modules[checked] = _compiled(self._text(), checked)
            try:
                made[checked] = _Instance(_engine(checked), self._modules[checked], self._interface, self.use)
            except wasmtime.WasmtimeError as error:
                raise Unsupported("the system won't give WebAssembly its memory") from error
        if made[checked].is_busy:
            raise Unsupported("a plugin has called it from inside itself")
        return made[checked]

    def alias(self, thing: object, constant: object) -> None:
        """Have `thing`, wherever it is among a call's arguments, passed as `constant`, which the module already has."""
        image = self._interface.image
        if id(constant) in image.by_id and id(thing) not in image.by_id:
            image.note(thing, image.by_id[id(constant)])

    def __call__(self, *args: Any) -> Any:
        try:
            return self._instance().call(args)
        except Unsupported:
            raise Trapped from None

    def filled(self, count: int, *args: Any) -> bytes:
        """Call it with a list of `count` zeros before the other arguments, and give that list as it was left.

        The list is given even after a trap, so that the games which ended before it are not lost. It is raw memory: 64
        bits for each item, which is a tagged integer and so is doubled.
        """
        with suppress(Unsupported):
            instance = self._instance()
            with suppress(Trapped):
                instance.call(args, count)
            return instance.first_list(count)
        return bytes(8 * count)


class _Instance:
    """One instantiation of the module, with its memory."""

    def __init__(
        self, engine: wasmtime.Engine, module: wasmtime.Module, interface: ModuleInterface, use: NativeUse
    ) -> None:
        self._use = use
        self._store, self._interface, self._calls = wasmtime.Store(engine), interface, list[NativeCall]()
        calls = self._calls  # wasmtime keeps the function for as long as the store lasts, so it must not hold `self`.
        host = wasmtime.Func(self._store, wasmtime.FuncType([], []), lambda: calls[0].answer())
        exports: Any = wasmtime.Instance(self._store, module, [host]).exports(self._store)
        self._run, self._bytes = exports["run"], memoryview(exports["memory"].get_buffer_ptr(self._store)).cast("B")
        self._words, image = self._bytes.cast("q"), interface.image
        self._bytes[image.base : image.end] = image.as_bytes()
        NativeCall(interface, self._words, self._enter, interface.arena).index(image.tables, image.end)

    @property
    def is_busy(self) -> bool:
        return bool(self._calls)

    def _enter(self) -> None:
        try:
            self._run(self._store)
        except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
            raise Trapped(str(error)) from None

    def _zeros(self, count: int) -> int:
        at = self._interface.arena
        self._bytes[at : at + layout.offset(count)] = bytes(layout.offset(count))
        self._words[at // 8], self._words[at // 8 + 1] = count | (at + layout.HEADER) << 32, count
        return at << 32 | layout.LIST

    def first_list(self, count: int) -> bytes:
        first = self._interface.arena + layout.HEADER
        return bytes(self._bytes[first : first + 8 * count])

    def call(self, args: tuple[Any, ...], zeros: int = 0) -> Any:
        call = NativeCall(self._interface, self._words, self._enter, self._interface.arena + layout.offset(zeros))
        try:
            self._calls.append(call)
            blank = [self._zeros(zeros)] if zeros else []
            return call.run(self._interface.entry, [*blank, *map(call.value, args)])
        except Unsupported as error:
            raise Trapped(str(error)) from None
        finally:
            self._calls.clear()
            self._use.in_module += max(0, call.in_module)
            self._use.marshalling += call.marshalling
