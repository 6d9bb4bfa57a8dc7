"""One open page, and what is waiting to be sent to it."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field


class Outbox:
    """The queue of messages for one device.

    Only the newest of each type is kept, so a device that stops reading holds up nobody.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, str] = {}
        self._filled = asyncio.Event()

    def put(self, kind: str, text: str) -> None:
        self._waiting.pop(kind, None)
        self._waiting[kind] = text
        self._filled.set()

    async def get(self) -> tuple[str, str]:
        while not self._waiting:
            self._filled.clear()
            await self._filled.wait()
        kind = next(iter(self._waiting))
        return kind, self._waiting.pop(kind)


@dataclass(eq=False)
class Device:
    """One open page: the `key` that identifies it, and the state of its screen.

    `by_code` says that it came by the table's code, and so may stay without a seat.
    """

    key: str
    by_code: bool = False
    outbox: Outbox = field(default_factory=Outbox)
    shared: bool = False
    """Whether it has asked to show only what all may know."""
    looking: int | None = None
    """Of several seats, the one whose view is on the screen."""
    looked_at: str = ""
    parts: tuple[str, ...] = ()
    parts_at: tuple[str, int | None] = ("", None)
    """The position and the seat that the parts of its move are for."""
    is_asking: bool = False
    """Whether a hint or the rules are being worked out for it."""
    sent: str = ""
