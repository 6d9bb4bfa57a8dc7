"""Registers the handlers of requests, and checks and runs each request that a device makes.

A request is `{"do": NAME, ...}`, with the fields that its handler takes. The handlers are in `requests.py`, for play,
and `hosting_requests.py`, for seats and the lobby.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, get_type_hints

from tablerules._apps.web import frames
from tablerules._apps.web.devices import Device
from tablerules._apps.web.limits import Refusal
from tablerules._apps.web.threads import run_in_thread
from tablerules._apps.web.web_table import Message, WebTable

Words = list[str]


@dataclass(frozen=True)
class _Request:
    """A registered request: its handler, the types of its fields, and the flags that `request` describes."""

    run: Callable[..., Any]
    fields: dict[str, Any]
    host: bool
    lobby: bool
    slow: bool
    own: bool


_REQUESTS: dict[str, _Request] = {}


def request(
    host: bool = False, lobby: bool = False, slow: bool = False, own: bool = False
) -> Callable[[Callable[..., Any]], None]:
    """Register a handler under its own name, less the underscore. Its annotations give the request's fields.

    With `host` only the host may ask, and with `lobby` only before the game. A `slow` handler returns a job to run
    while the table plays on. An `own` request is the device's own affair, which short of a move changes no other's
    screen.
    """

    def declare(run: Callable[..., Any]) -> None:
        fields = {name: kind for name, kind in get_type_hints(run).items() if name not in ("table", "device", "return")}
        _REQUESTS[run.__name__.strip("_")] = _Request(run, fields, host, lobby, slow, own or slow)

    return declare


async def dispatch(table: WebTable, device: Device, message: Message) -> None:
    """Check a request's fields and the device's right to make it, run its handler, and queue the answer."""
    asked = _REQUESTS.get(name := str(message.get("do")))

    def work() -> Message | None:
        if asked is None or not all(_fits(message.get(field), kind) for field, kind in asked.fields.items()):
            raise Refusal("The table doesn't understand that. Reload the page.")
        if not (device.by_code or table.seating.admits(device.key)):
            raise Refusal("This link no longer works.")
        if asked.host and device.key != table.seating.host:
            raise Refusal("Only the host can do that.")
        if asked.lobby and table.game_session:
            raise Refusal("The game has begun.")
        if name in device.asking:
            raise Refusal("The table is still working out what you last asked for.")
        answer = asked.run(table, device, **{field: message[field] for field in asked.fields})
        jobs.extend([answer] * asked.slow)
        return None if asked.slow else answer

    async def finish(job: Callable[[], Message]) -> None:
        answer = await run_in_thread(partial(table.run_guarded, job))
        device.asking -= {name}
        if answer:
            device.outbox.put(answer["type"], frames.encoded(answer))

    jobs: list[Callable[[], Message]] = []
    await table.do(work, device, is_own=asked is None or asked.own)
    for job in jobs:
        device.asking |= {name}
        table.spawn(finish(job))


def _fits(value: Any, kind: Any) -> bool:
    if kind == Words:
        return type(value) is list and all(type(each) is str for each in value)
    return type(value) is kind
