"""What a device may ask of its table round a game: seats, the lobby, and saved games."""

from __future__ import annotations

from collections.abc import Callable

from tablerules._apps.session.seats import HUMAN
from tablerules._apps.web import saved_games
from tablerules._apps.web.devices import Device
from tablerules._apps.web.dispatching import request
from tablerules._apps.web.limits import Refusal
from tablerules._apps.web.seating import Chair
from tablerules._apps.web.web_table import Message, WebTable

_MOST_CHAIRS = 20


# Seats.


@request()
def _sit(table: WebTable, device: Device, chair: str, name: str) -> None:
    """Seat the device in that chair; or with none named, in any free one that has no name, or else in a new one."""
    seating, game = table.seating, table.lobby.game
    if chair or table.game_session:
        found = seating.chairs[seating.seat_of(chair)]
    else:
        found = next((each for each in seating.chairs if each.is_free and not each.name), Chair())
    is_new = found not in seating.chairs
    if is_new and len(seating.chairs) >= (game.players[-1] if game else _MOST_CHAIRS):
        raise Refusal("Every seat is taken. You can watch, or ask the host for a bot's seat.")
    if not found.is_free:
        raise Refusal("Somebody else has just taken that seat.")
    if not table.game_session:
        seating.rename(found, name or found.name)
    elif name.strip():
        table.rename_in_play(seating.seat_of(found.id), name)
    seating.chairs += [found] * is_new
    found.key, found.taken = device.key, True
    table.keep_links()


@request(lobby=True)
def _name(table: WebTable, device: Device, chair: str, name: str) -> None:
    found = table.seating.chairs[table.seating.seat_of(chair)]
    if device.key not in (found.key, table.seating.host):
        raise Refusal("That is not your seat.")
    table.seating.rename(found, name)


@request(host=True)
def _give(table: WebTable, device: Device, chair: str, bot: str) -> None:
    """Give a seat to a bot. With no bot named, the seat is left free for a person."""
    table.give(table.seating.seat_of(chair), _offered(table, bot))


@request(host=True, lobby=True)
def _add(table: WebTable, device: Device, bot: str) -> None:
    game = table.lobby.needs_game()
    if len(table.seating.chairs) >= game.players[-1]:
        raise Refusal(f"{game.title} has no room for another seat.")
    table.seating.chairs.append(Chair(bot=_offered(table, bot)))


def _offered(table: WebTable, bot: str) -> str:
    if bot and bot not in table.lobby.bots():
        raise Refusal("There is no such bot here.")
    return bot or HUMAN


@request(host=True, lobby=True)
def _remove(table: WebTable, device: Device, chair: str) -> None:
    del table.seating.chairs[table.seating.seat_of(chair)]


# The host's choices.


@request(host=True, lobby=True)
def _pick(table: WebTable, device: Device, game: str) -> None:
    table.lobby.pick(game)
    if table.lobby.game:
        table.lobby.fit(table.seating)


@request(host=True, lobby=True)
def _tick(table: WebTable, device: Device, rule: str, on: bool) -> None:
    table.lobby.tick(rule, on)
    table.lobby.fit(table.seating)


@request(host=True, lobby=True)
def _set(table: WebTable, device: Device, option: str, value: str) -> None:
    table.lobby.set(option, value)


@request(host=True, lobby=True)
def _helps(table: WebTable, device: Device, open_hands: bool, auto: bool) -> None:
    table.lobby.open_hands, table.lobby.auto = open_hands, auto


@request(host=True)
def _pace(table: WebTable, device: Device, tenths: int) -> None:
    table.pace = min(max(tenths, 0), 100) / 10
    if table.game_session:
        table.game_session.pace = table.pace


@request(host=True, lobby=True)
def _start(table: WebTable, device: Device) -> None:
    table.begin()


@request(host=True)
def _lobby(table: WebTable, device: Device, position: str) -> None:
    table.playing().check(position)
    table.end()


@request(host=True, slow=True)
def _saved(table: WebTable, device: Device) -> Callable[[], Message]:
    def answer() -> Message:
        found = (saved_games.described(path, table.config.library) for path in saved_games.newest())
        return {"type": "saved", "games": list(filter(None, found))}

    return answer


@request(host=True)
def _resume(table: WebTable, device: Device, game: str) -> None:
    """Go on with one of the games that `saved` lists, from the lobby; or with the later game that a table offers."""
    if table.game_session and not (table.later and table.later.id == game):
        raise Refusal("The game has begun.")
    if (path := saved_games.known().get(game)) is None:
        raise Refusal("That saved game is no longer there.")
    table.resume(path)
