"""Keeping slow work off the event loop."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


async def run_in_thread(work: Callable[[], T]) -> T:
    """Run `work` in a daemon thread of its own, and await its result.

    A pool could be used up by bots that never answer, and would hold up the exit.
    """
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except BaseException as error:  # A plugin may call `sys.exit`, which must not stop the server.
                result.set_exception(error if isinstance(error, Exception) else RuntimeError(repr(error)))

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


class WorkQueue:
    """Runs short pieces of work in the order in which they come, each in a thread.

    Threads that run at once share the interpreter, so in a burst every one of them would end late. A piece that takes
    more than `patience` seconds goes on beside the next, so that a slow game holds nobody up for longer than that.
    """

    def __init__(self, patience: float = 0.05) -> None:
        self._patience, self._lock = patience, asyncio.Lock()

    async def run(self, work: Callable[[], T]) -> T:
        async with self._lock:
            running = asyncio.ensure_future(run_in_thread(work))
            await asyncio.wait([running], timeout=self._patience)
        return await running
