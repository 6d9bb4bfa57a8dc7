"""The operations that `stdlib` is built on. Each is an intrinsic, or is `raw_` and its name in the core."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from tablerules._base import arena, network

__translated__ = True

F = TypeVar("F")
REPLACED: dict[Any, Any] = {}
IN_CORE: set[Any] = {arena.mark, arena.keep, network.gated_scores}


def replaces(*originals: Any) -> Callable[[F], F]:
    """Declare that translated code calls the decorated function in place of these."""

    def declare(function: F) -> F:
        REPLACED.update(dict.fromkeys(originals, function))
        return function

    return declare


def _declared(name: str, in_core: bool = True) -> Callable[..., Any]:
    def function(*_: Any) -> Any:
        raise NotImplementedError(f"{name} exists only in WebAssembly")

    function.__name__ = name
    IN_CORE.update([function] * in_core)
    return function


is_small = _declared("is_small", in_core=False)
"""Whether a value is a whole number that isn't wide."""
is_generator = _declared("is_generator", in_core=False)
retagged = _declared("retagged", in_core=False)
"""The same object under another tag, which is how the items of a text or a fraction are read and made."""
unset = _declared("unset", in_core=False)
"""What is in a field that has no value, and what `resume` gives at the end of a generator."""
shorten, position, count, resume = map(_declared, ("shorten", "position", "count", "resume"))
picked, sort_runs, add_all, overlaps = map(_declared, ("picked", "sort_runs", "add_all", "overlaps"))
find, file, index = map(_declared, ("find", "file", "index"))
"""For a dict or set: where a key is, or -1; add a key; make the index afresh."""
bit_count, bit_length, blake2b, remembered = map(_declared, ("bit_count", "bit_length", "blake2b", "remembered"))
spare, with_spare = map(_declared, ("spare", "with_spare"))
"""Read and set the spare word of an object's header, as a value."""
call_out = _declared("call_out")
"""Have Python call a `HostCode`, or a function that it passed in, with a tuple of arguments."""
digits = _declared("digits")
replaces(hash)(_declared("hash"))
