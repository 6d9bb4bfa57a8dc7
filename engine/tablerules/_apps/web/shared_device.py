"""Whose view a device shows, when it holds several seats."""

from __future__ import annotations

from collections.abc import Sequence

from tablerules._apps.session import screens
from tablerules._apps.web.devices import Device
from tablerules._apps.web.game_session import GameSession
from tablerules._apps.web.table_state import TableState


def readers(table: TableState, device: Device) -> list[int]:
    """The seats whose common knowledge the device may show. With no seat, that is all of them."""
    mine = [] if device.shared else table.seating.held(device.key)
    return [device.looking] if device.looking in mine else mine or list(range(len(table.seating.chairs)))


def choose_shown_seat(game_session: GameSession, device: Device, mine: list[int], asked: Sequence[int]) -> None:
    """Choose which of its seats a device shows.

    One with several goes on to the next that must move, but shows no secret until it is asked to.
    """
    if device.looking not in mine:
        device.looking, device.looked_at = None, ""
    if len(mine) == 1:
        device.looking = mine[0]
    elif device.looked_at != game_session.moment:
        device.looked_at, due = game_session.moment, [seat for seat in mine if seat in asked]
        if due and device.looking not in due:
            device.looking = None if screens.has_secrets(game_session.runner, due[0]) else due[0]
