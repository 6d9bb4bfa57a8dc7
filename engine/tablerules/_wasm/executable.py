"""Compiling a linked module with wasmtime, and calling it from Python."""

from __future__ import annotations

import gc
import signal
import threading
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from typing import Any

import wasmtime

from tablerules._wasm import layout
from tablerules._wasm.engine_choice import NativeUse
from tablerules._wasm.errors import Trapped, Unsupported
from tablerules._wasm.invariants import Invariants
from tablerules._wasm.linker import MEMORY_BYTES, Linker, link
from tablerules._wasm.marshalling import Marshaller


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_tail_call = True
    config.parallel_compilation = False  # A process that was forked afterwards would wait for ever for its threads.
    return wasmtime.Engine(config)


@lru_cache(maxsize=16)
def _compiled(text: str) -> wasmtime.Module:
    try:
        return wasmtime.Module(_engine(), text)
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


class Executable:
    """A Python function compiled to WebAssembly. Calling it gives the function's result, or raises `Trapped`.

    The arguments are copied in, so the caller sees no change to them. Each thread has an instance and a memory of its
    own.
    """

    def __init__(self, given: Invariants, entry: Callable[..., Any], classes: Iterable[type] = ()) -> None:
        with _uncollected():
            self.linker = link(given, entry, classes)
        self.use, self.is_cross_checked = NativeUse(), False
        if self.linker.arena > MEMORY_BYTES // 2:
            raise Unsupported("its constants are too large")
        self._module, self._threads = _compiled(self.linker.text()), threading.local()
        self._instance()

    def _instance(self) -> _Instance:
        if not hasattr(self._threads, "instance"):
            try:
                self._threads.instance = _Instance(self._module, self.linker)
            except wasmtime.WasmtimeError as error:
                raise Unsupported("the system won't give WebAssembly its memory") from error
        return self._threads.instance

    def alias(self, thing: object, constant: object) -> None:
        """Have `thing`, wherever it is among a call's arguments, passed as `constant`, which the module already has."""
        image = self.linker.image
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

    def __init__(self, module: wasmtime.Module, linker: Linker) -> None:
        self._store, self._linker = wasmtime.Store(_engine()), linker
        number = wasmtime.ValType.i64()
        self._host = _HostCallback()
        host = wasmtime.Func(self._store, wasmtime.FuncType([number, number], [number]), self._host)
        exports: Any = wasmtime.Instance(self._store, module, [host]).exports(self._store)
        self._run, self._bytes = exports["run"], memoryview(exports["memory"].get_buffer_ptr(self._store)).cast("B")
        self._words = self._host.words = self._bytes.cast("q")
        image = linker.image
        self._bytes[image.base : image.end] = image.as_bytes()
        marshaller = self._marshaller()
        self._request(self._sent(marshaller, image.tables), image.end, layout.NONE, layout.NONE)

    def _request(self, tables: int, top: int, function: int, args: int) -> int:
        self._words[2:6] = array("q", (tables, top, function, args))
        self._run(self._store)
        return self._words[2]

    def _marshaller(self, zeros: int = 0) -> Marshaller:
        return Marshaller(
            self._linker, self._linker.image, self._linker.arena + layout.offset(zeros), self._linker.foreign_row
        )

    def _zeros(self, count: int) -> int:
        at = self._linker.arena
        self._bytes[at : at + layout.offset(count)] = bytes(layout.offset(count))
        self._words[at // 8], self._words[at // 8 + 1] = count | (at + layout.HEADER) << 32, count
        return at << 32 | layout.LIST

    def _sent(self, marshaller: Marshaller, tables: list[int]) -> int:
        listed = marshaller.sequence(tables)
        if marshaller.end > MEMORY_BYTES:
            raise Unsupported("its arguments are too large")
        self._bytes[marshaller.base : marshaller.end] = marshaller.as_bytes()
        return listed

    def first_list(self, count: int) -> bytes:
        first = self._linker.arena + layout.HEADER
        return bytes(self._bytes[first : first + 8 * count])

    def call(self, args: tuple[Any, ...], zeros: int = 0) -> Any:
        marshaller = self._host.marshaller = self._marshaller(zeros)
        try:
            blank = [self._zeros(zeros)] if zeros else []
            given = marshaller.sequence([*blank, *map(marshaller.value, args)])
            tables = self._sent(marshaller, marshaller.tables)
            with self._host.minding_interrupts():
                found = self._request(tables, marshaller.end, self._linker.entry, given)
            return marshaller.read(found, self._words)
        except (wasmtime.Trap, wasmtime.WasmtimeError, Unsupported) as error:
            raise Trapped(str(error)) from None
        finally:
            self._host.marshaller = None


class _HostCallback:
    """The module's one import, called with 0 now and then to poll for Ctrl-C, or with a Python function's number."""

    def __init__(self) -> None:
        self.marshaller: Marshaller | None = None
        self.words: memoryview = memoryview(b"")
        self._interrupted = False

    def __call__(self, function: int, args: int) -> int:
        assert self.marshaller
        if self._interrupted:
            raise Trapped
        found = function and self.marshaller.foreign[(function >> 1) - 1](*self.marshaller.read(args, self.words))
        if not layout.is_small(found):
            raise Trapped
        return found << 1

    @contextmanager
    def minding_interrupts(self) -> Iterator[None]:
        """An interrupt raised as WebAssembly calls Python would be lost, so it is only noted until the end."""
        before = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or before is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, lambda *_: setattr(self, "_interrupted", True))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)
            if self._interrupted:
                self._interrupted = False
                raise KeyboardInterrupt from None
