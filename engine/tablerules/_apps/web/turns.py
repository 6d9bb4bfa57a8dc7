"""The parts of a frame from which a page makes its controls: a seat's turn, and real dice to enter."""

from __future__ import annotations

from typing import Any

from tablerules._apps.session import menu, taps
from tablerules._apps.session.own_dice import Throw
from tablerules._apps.session.runner import Runner, Waiting
from tablerules._apps.session.seats import HUMAN
from tablerules._apps.web.devices import Device
from tablerules._apps.web.game_session import GameSession
from tablerules._apps.web.table_state import TableState
from tablerules._base.value_types import in_order, plain_text


def turn_part(game_session: GameSession, device: Device, seat: int, waiting: Waiting) -> dict[str, Any]:
    """The part of a frame for a seat that may move: what it can tap next, and whether it must buzz first."""
    now = game_session.runner.now
    given = device.parts if device.parts_at == (game_session.position, seat) else ()
    begun = taps.ways(now, seat, given) if given else []
    first = taps.ways(now, seat) if waiting.race or not begun else []
    ways = begun + [each for each in first if each.declines or not begun]
    # A move of one tap is its own buzzer. A longer answer needs the floor.
    is_quick = bool(waiting.race) and not any(each.following for each in first)
    must_buzz = bool(waiting.race) and seat not in game_session.buzzed and not is_quick
    if game_session.floor not in (None, seat):
        ways, begun, must_buzz = [each for each in ways if each.declines], [], False
    elif must_buzz:
        ways = [each for each in ways if not each.following]
    groups = menu.groups(now, seat, most=0)
    return {
        "ways": ways,
        "begun": bool(begun),
        "dead_end": bool(given) and not begun,
        "buzzer": must_buzz,
        "quick": is_quick,
        "handles": {
            offer.rule.form: game_session.handles[offer.rule.name]
            for offer in now.site.offered(now.v, seat)
            if offer.rule.name in game_session.handles and not offer.rule.types
        },
        "asks": [{"form": each.form, "about": each.about, "left": each.left} for each in groups],
    }


def may_roll(table: TableState, device: Device, throw: Throw) -> bool:
    """Whether a device may enter these real dice. A person enters their own; any player, or the host, the rest."""
    mine, seat = table.seating.held(device.key), throw.seat
    if seat is not None and table.seating.chairs[seat].bot == HUMAN:
        return seat in mine
    return bool(mine) or device.key == table.seating.host


def throw_part(table: TableState, runner: Runner, device: Device, throw: Throw) -> dict[str, Any]:
    dice = "the die" if throw.count == 1 else f"{throw.count} dice"
    faces = sorted(set(throw.faces), key=in_order) if may_roll(table, device, throw) else []
    whose = "" if throw.seat is None else f" for {runner.names[throw.seat]}"
    return {"text": f"Roll {dice}{whose}", "faces": list(map(plain_text, faces))}
