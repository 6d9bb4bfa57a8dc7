"""Python's side of a call of a module: passing the arguments in, and answering each call that it makes back out.

A call-out copies its arguments out of the module's memory, runs ordinary Python on them, and writes the result in. A
list among the arguments, which is how the slots go, is written back as it was left. What can't be copied is passed by
reference: a Python object as an opaque value, and a native one as a `NativeValue`.

If Python raises, the module traps, and the caller does the whole game or decision again in Python, which gives the
message. An interrupt is raised to the caller instead.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import is_not
from time import thread_time
from typing import Any

from tablerules._wasm import layout
from tablerules._wasm.errors import Trapped, Unsupported
from tablerules._wasm.interrupts import gate
from tablerules._wasm.linker import MEMORY_BYTES
from tablerules._wasm.marshalling import HostCode, Marshaller, ModuleInterface

_REPLY_BYTES = 32 << 20
"""Room for all the results of one call's call-outs. Nothing there moves, so Python knows each again by its address."""
_RESULT, _TOP, _CALLED, _GIVEN, _REPLY, _HAS_FREED = 2, 3, 6, 7, 8, 9
"""Words of memory, as in `core/entry.wat` and `memory.wat`."""
_CROSSING_SECONDS = 6e-6
"""About what wasmtime takes to get to Python and back, which can't be timed from either side."""


class NativeValue:
    """Something in the module's memory that can't be copied out. It can be passed back in, or called if a function."""

    def __init__(self, call: NativeCall, word: int) -> None:
        self._call, self.word = call, word

    def __call__(self, *args: Any) -> Any:
        return self._call.reenter(self.word, args)


class _Decoded(dict[int, Any]):
    """The Python value of each word, which is read when it is first wanted. Few slots change between call-outs."""

    def __init__(self, read: Callable[[int], Any]) -> None:
        self._read = read

    def __missing__(self, word: int) -> Any:
        value = self._read(word)
        return value if type(value) is list else self.setdefault(word, value)


class NativeCall(Marshaller):
    """One call of a module, from its arguments to its result. `enter` runs the module on the request in its memory."""

    def __init__(self, module: ModuleInterface, memory: memoryview, enter: Callable[[], None], base: int) -> None:
        super().__init__(module, base, memory)
        self._enter, self._written = enter, 0
        self._limit, self._room = MEMORY_BYTES - _REPLY_BYTES, _REPLY_BYTES if module.calls_out else 0
        self.in_module = self.marshalling = 0.0
        """Processor seconds in the module itself, and in copying values for its call-outs."""
        self._is_inside = False
        self._interrupt: BaseException | None = None

    def index(self, tables: Sequence[int], top: int) -> None:
        """Have the module make the indexes of some dicts and sets, in its memory from `top` on."""
        listed = self.sequence(tables)
        self._flush()
        self._request(listed, top, layout.NONE, layout.NONE)

    def run(self, function: int, args: Sequence[int]) -> Any:
        """The result of a function of the module, given tagged arguments."""
        given, listed = self.sequence(args), self.sequence(self.tables)
        self._flush()
        self._limit = self.end + self._room
        self._is_inside, self._decoded, began = True, _Decoded(self.read), thread_time()
        try:
            found = self._request(listed, self._limit, function, given)
        finally:
            self._is_inside = False
            del self._decoded  # It refers back to this, which would then wait for the garbage collector.
        self.in_module += thread_time() - began
        return self.read(found)

    def reenter(self, function: int, args: Sequence[Any]) -> Any:
        """Call a function of the module from inside a call-out."""
        given = self.sequence(list(map(self.value, args)))
        self._flush()
        return self.read(self._request(layout.NONE, self.memory[_TOP], function, given))

    def _request(self, tables: int, top: int, function: int, args: int) -> int:
        self.memory[_RESULT:_CALLED] = array("q", (tables, top, function, args))
        gate.is_shut = True
        try:
            self._enter()
        finally:
            gate.open()
            if self._interrupt is not None:
                raise self._interrupt from None
        return self.memory[_RESULT]

    def _flush(self) -> None:
        """Copy into the module's memory all that has been laid out since the last time."""
        if self.end > self._limit:
            raise Unsupported("its arguments are too large")
        if self._written < len(self.words):
            first = self.base // 8 + self._written
            self.memory[first : self.end // 8] = array("q", self.words[self._written :])
            self._written = len(self.words)

    def answer(self) -> None:
        """Answer the call-out that is in memory. With no function, it only asks whether to stop. This never raises."""
        memory, reply = self.memory, layout.UNSET
        try:
            try:
                gate.open()
                reply = self._reply(memory[_CALLED], memory[_GIVEN]) if memory[_CALLED] else layout.NONE
            finally:
                gate.is_shut = True
        except Exception:
            reply = layout.UNSET
        except BaseException as error:
            reply, self._interrupt = layout.UNSET, error
        memory[_REPLY] = reply

    def _reply(self, called: int, given: int) -> int:
        began, function, args, lent = thread_time(), self.read(called), [], []
        if self.memory[_HAS_FREED]:
            self.memory[_HAS_FREED] = 0
            self._decoded.clear()
        for word in self.items(given):
            if word & 0xFFFFFFFF == layout.LIST:
                args.append(list(map(self._decoded.__getitem__, self.items(word))))
                lent.append((word, args[-1], args[-1][:]))
                self.by_id[id(args[-1])] = word
            else:
                args.append(self.read(word))
        try:
            calling = thread_time()
            found = (function.function if isinstance(function, HostCode) else function)(*args)
            own, reply = thread_time() - calling, self.value(found)
            for word, items, before in lent:
                self._write_back(word, items, before)
        finally:
            for _, items, _ in lent:
                del self.by_id[id(items)]
        self._flush()
        self.in_module -= (taken := thread_time() - began + _CROSSING_SECONDS)
        self.marshalling += taken - own if not isinstance(function, HostCode) or function.is_timed else 0
        return reply

    def _write_back(self, word: int, items: list[Any], before: list[Any]) -> None:
        first = self.memory[word >> 35] >> 35
        for at in compress(count(), map(is_not, items, before)):
            self.memory[first + at] = self.value(items[at])

    def _laid_out(self, thing: Any) -> int:
        if isinstance(thing, NativeValue):
            return thing.word
        if self._is_inside and isinstance(thing, dict | set | frozenset):
            return self._opaque(thing)  # Its index would be made in the arena, and be freed under it.
        return super()._laid_out(thing)

    def _unreadable(self, value: int) -> Any:
        if not self._is_inside:
            raise Trapped("only numbers, texts and sequences can be read back")
        return NativeValue(self, value)
