"""Whose view a device shows, when it holds several seats.

In a game with secrets, one seat's view is shown only after that player's "I am…" (`identify`). It is covered again
when they have moved, unless the move showed them something: then they cover it themselves. Whatever else changes the
game, such as an undo or a rematch, covers it too. A covered device shows what all its seats know.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from tablerules._apps.session import menu, screens
from tablerules._apps.session.layout import common_view
from tablerules._apps.session.runner import Runner, Waiting
from tablerules._apps.web.devices import Device, Sharing
from tablerules._apps.web.game_session import GameSession
from tablerules._apps.web.table_state import TableState
from tablerules.plugin import Event


class Handover(TypedDict):
    """How a device with several seats stands. If it is `guarded`, each must say "I am…" to see their own view.

    While it is covered, `offered` is the seat that is to say so next, if any is.
    """

    guarded: bool
    offered: int | None


def readers(table: TableState, device: Device) -> list[int]:
    """The seats whose common knowledge the device may show. With no seat, that is all of them."""
    mine = [] if device.shared else table.seating.held(device.key)
    return [device.looking] if device.looking in mine else mine or list(range(len(table.seating.chairs)))


def cover(device: Device, wanted: int | None = None) -> None:
    """Stop showing any one seat's view. The device is then offered to the seat `wanted`, or to whoever must move."""
    device.looking, device.sharing.wanted = None, wanted
    device.sharing.is_identified = device.sharing.lingers = False


def identify(game_session: GameSession, device: Device, seat: int) -> None:
    """Show a seat's view, as its player has said "I am…". One who looks out of turn covers it themselves."""
    device.looking, device.sharing.wanted, device.sharing.is_identified = seat, None, True
    device.sharing.lingers = seat not in game_session.runner.waiting().people


def may_see(table: TableState, device: Device, seat: int) -> bool:
    """Whether the device may be told what only this seat of its own knows."""
    return device.looking == seat or table.seating.held(device.key) == [seat]


def choose_shown_seat(game_session: GameSession, device: Device, mine: list[int], waiting: Waiting) -> Handover | None:
    """Bring `device.looking` up to date with the game. A device with several seats is told how it stands."""
    if len(mine) < 2:
        device.looking, device.sharing = next(iter(mine), None), Sharing()
        return None
    runner, game = game_session.runner, game_session.moment.partition(".")[0]
    if (device.sharing.game, device.sharing.seats) != (game, mine):
        device.looking, device.sharing = None, Sharing(game, mine)
    sharing, due = device.sharing, [seat for seat in mine if seat in waiting.people]
    if sharing.changes != runner.changes:
        went_on = runner.changes - sharing.changes == runner.made - sharing.made
        moves = range(sharing.made + 1 if went_on else 0, runner.made + 1)
        sharing.changes, sharing.made = runner.changes, runner.made
        sharing.has_secrets = sharing.has_secrets or _has_secrets(runner, mine, moves)
        if not sharing.has_secrets:
            device.looking = device.looking if device.looking in due or not due else None
        elif not (went_on and sharing.is_identified and not waiting.over and _goes_on(runner, device, due, moves)):
            cover(device, sharing.wanted if went_on and not due else None)
    # Another's real dice are about to be entered, so the device is about to change hands.
    if sharing.has_secrets and waiting.throw and waiting.throw.seat in set(mine) - {device.looking}:
        cover(device)
    offered = next(iter(due), None) if sharing.wanted is None else sharing.wanted
    if device.looking is None and not sharing.has_secrets:
        device.looking, sharing.wanted = offered, None
    return {"guarded": sharing.has_secrets, "offered": offered if device.looking is None else None}


def _goes_on(runner: Runner, device: Device, due: Sequence[int], moves: range) -> bool:
    """Whether the player who is looking goes on looking after these moves: to move again, or to see what is new."""
    seat, sharing = device.looking, device.sharing
    if seat is None or seat in due:
        sharing.lingers = False
        return seat is not None
    told = (event for move in moves for event in _told_only(runner, seat, sharing.seats, move))
    sharing.lingers = sharing.lingers or any(_is_news(event, seat) for event in told)
    return sharing.lingers


def _told_only(runner: Runner, seat: int, seats: Sequence[int], move: int) -> list[Event]:
    """What one seat saw of a move, and these seats did not all see."""
    common = screens.events_of(runner, seats, move)
    return [event for event in screens.events_of(runner, [seat], move) if event not in common]


def _is_news(event: Event, seat: int) -> bool:
    """Whether a private event tells the seat anything. Its own move, and its own cards' leaving, don't."""
    return event.kind != "move" and not (event.kind == "cards" and event.data["from"]["owner"] == seat)


def _has_secrets(runner: Runner, seats: Sequence[int], moves: range) -> bool:
    """Whether any of these seats knows, was told in these moves, or is about to choose, what another may not see."""
    now = runner.now
    if runner.open_hands:
        return False
    if now.actors and now.site.is_sealed(now.v):
        return True
    common = common_view(now, seats)
    return any(
        any(now.view(seat)[part] != common[part] for part in ("table", "players"))
        or any(group.secret for group in menu.groups(now, seat, most=0))
        or any(_told_only(runner, seat, seats, move) for move in moves)
        for seat in seats
    )
