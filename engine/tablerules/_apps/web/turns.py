"""The parts of a frame from which a page makes its controls: a seat's turn, and real dice to enter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypedDict

from tablerules._apps.session import menu
from tablerules._apps.session.drafts import Target, Way
from tablerules._apps.session.own_dice import Throw
from tablerules._apps.session.picking import Picking
from tablerules._apps.session.runner import Runner, Waiting
from tablerules._apps.session.seats import HUMAN
from tablerules._apps.web.devices import Device
from tablerules._apps.web.game_session import GameSession
from tablerules._apps.web.table_state import TableState
from tablerules._base.value_types import in_order, plain_text


class AskFrame(TypedDict):
    """A kind of move that is legal: how it is typed, what it does, and how often it may still be made."""

    form: str
    about: str
    left: str


class TurnFrame(TypedDict):
    """What a seat that may move can tap next, and what it has `picked` so far.

    With `buzzer` it must buzz first, for the move that `buzzing` tells of. In a `quick` race every move is one tap.
    """

    ways: Sequence[Way]
    picked: Sequence[Target]
    instead: Sequence[Target]
    begun: bool
    dead_end: bool
    buzzer: bool
    buzzing: str
    quick: bool
    handles: Mapping[str, str]
    asks: Sequence[AskFrame]
    gains: Mapping[str, str]


class ThrowFrame(TypedDict):
    """Real dice that are wanted. A device that may enter them gets the `faces` of the first, and of `each`."""

    text: str
    faces: Sequence[str]
    each: Sequence[Sequence[str]]


def picking(game_session: GameSession, device: Device, seat: int) -> Picking:
    """The device's taps for a seat that is to move. They last as long as the position does."""
    if device.picking is None or device.picking_at != (game_session.position, seat):
        device.picking, device.picking_at = Picking(game_session.runner, seat), (game_session.position, seat)
    return device.picking


def turn_part(
    game_session: GameSession, device: Device, seat: int, waiting: Waiting, gains: Mapping[str, str]
) -> TurnFrame:
    """The part of a frame for a seat that may move. `gains` are what its moves would score."""
    now, taps = game_session.runner.now, picking(game_session, device, seat)
    # A move of one tap is its own buzzer. A longer answer needs the floor.
    longer = [each.way for each in taps.fresh if each.way.following] if waiting.race else []
    must_buzz = bool(longer) and seat not in game_session.buzzed
    is_barred = game_session.floor not in (None, seat)
    if is_barred or (must_buzz and any(each.following for each in taps.ways() if each.begun)):
        taps.tap([])
    ways = [each for each in taps.ways() if (each.declines if is_barred else not (must_buzz and each.following))]
    return {
        "ways": ways,
        "picked": taps.picked,
        "instead": taps.instead(),
        "begun": bool(taps.picked),
        "dead_end": taps.is_dead_end,
        "buzzer": must_buzz and not is_barred,
        "buzzing": longer[0].about if longer else "",
        "quick": bool(waiting.race) and not longer,
        "handles": {
            offer.rule.form: game_session.handles[offer.rule.name]
            for offer in now.site.offered(now.v, seat)
            if offer.rule.name in game_session.handles and not offer.rule.types
        },
        "asks": [{"form": each.form, "about": each.about, "left": each.left} for each in menu.groups(now, seat, 0)],
        "gains": gains,
    }


def may_roll(table: TableState, device: Device, throw: Throw) -> bool:
    """Whether a device may enter these real dice. A person enters their own; any player, or the host, the rest."""
    mine, seat = table.seating.held(device.key), throw.seat
    if seat is not None and table.seating.chairs[seat].bot == HUMAN:
        return seat in mine
    return bool(mine) or device.key == table.seating.host


def throw_part(table: TableState, runner: Runner, device: Device, throw: Throw) -> ThrowFrame:
    """The part of a frame that asks for real dice."""
    dice = "the die" if throw.count == 1 else f"{throw.count} dice"
    wanted = (throw.faces, *throw.later) if may_roll(table, device, throw) else ()
    each = [list(map(plain_text, sorted(set(faces), key=in_order))) for faces in wanted]
    whose = "" if throw.seat is None else f" for {runner.names[throw.seat]}"
    return {"text": f"Roll {dice}{whose}", "faces": each[0] if each else [], "each": each}
