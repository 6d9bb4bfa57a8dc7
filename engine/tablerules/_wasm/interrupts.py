"""Getting an exception from a signal handler, such as Ctrl-C or a caller's timeout, out of a run unchanged.

Two things could lose one. Code in the run catches `Exception`, to blame a plugin or to drop a faulty rollout; so it is
carried past those as an `Interruption`. And Python drops whatever is raised just as WebAssembly calls it; so there it
is held until it can be raised safely.
"""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_SIGNALS = signal.valid_signals()


class Interruption(BaseException):
    """Carries a signal handler's exception out of a run, past every `except Exception`."""

    def __init__(self, error: BaseException) -> None:
        self.error = error


class _Gate(threading.local):
    """It is shut while this thread is in WebAssembly, or on its way in or out."""

    is_shut = False
    held: BaseException | None = None

    def open(self) -> None:
        """Let exceptions through again, beginning with any that was held."""
        self.is_shut = False
        if self.held is not None:
            error, self.held = self.held, None
            raise error


gate = _Gate()


class _Relay:
    """Stands in for a signal's handler, which it runs at once. Only the handler's exception may have to wait."""

    def __init__(self, handler: Callable[[int, FrameType | None], object]) -> None:
        self.handler = handler

    def __call__(self, number: int, frame: FrameType | None) -> None:
        try:
            self.handler(number, frame)
        except BaseException as error:
            carried = Interruption(error) if isinstance(error, Exception | SystemExit) else error
            if not gate.is_shut:
                raise carried from None
            gate.held = carried


@contextmanager
def relayed() -> Iterator[None]:
    """Inside the `with`, whatever a signal's handler raises ends it, and comes out as it was raised."""
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.getsignal(number) for number in _SIGNALS} if is_main else {}
    relays = {number: _Relay(each) for number, each in handlers.items() if callable(each) and type(each) is not _Relay}
    try:
        try:
            for number, relay in relays.items():
                signal.signal(number, relay)
            yield
        finally:
            for number, relay in relays.items():
                if signal.getsignal(number) is relay:
                    signal.signal(number, handlers[number])
    except Interruption as interruption:
        if not relays:  # An enclosing run put them in place, and is to end too.
            raise
        raise interruption.error from None
