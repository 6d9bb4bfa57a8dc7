"""All that a device may ask of its table. A request is `{"do": NAME, ...}`, with the fields that its function takes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, get_type_hints

from tablerules._apps.session import screens, taps
from tablerules._apps.session.review import review
from tablerules._apps.session.score_pad import score_pad
from tablerules._apps.session.seats import HUMAN
from tablerules._apps.web import frames, pages, saved_games, shared_device, turns
from tablerules._apps.web.devices import Device
from tablerules._apps.web.frame_types import ReviewAnswer, ScoresAnswer
from tablerules._apps.web.game_session import GameSession
from tablerules._apps.web.limits import Refusal
from tablerules._apps.web.seating import Chair
from tablerules._apps.web.threads import run_in_thread
from tablerules._apps.web.web_table import Message, WebTable

Words = list[str]
_MOST_CHAIRS = 20


@dataclass(frozen=True)
class _Request:
    """A registered request: its handler, the types of its fields, and the flags that `_request` describes."""

    run: Callable[..., Any]
    fields: dict[str, Any]
    host: bool
    lobby: bool
    slow: bool
    own: bool


_REQUESTS: dict[str, _Request] = {}


def _request(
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


def _session_for_seat(table: WebTable, device: Device, seat: int, position: str) -> GameSession:
    """The game in play, or raise `Refusal` unless it has begun, the seat is the device's and `position` is current."""
    if seat not in table.seating.held(device.key):
        raise Refusal("That is not your seat.")
    table.playing().check(position)
    if not table.playing().runner.begun:
        raise Refusal("The game begins once the dice are rolled.")
    return table.playing()


def _session_for_reader(table: WebTable, device: Device, seat: int, position: str) -> GameSession:
    """As `_session_for_seat`, for a request whose answer may tell that seat's secrets."""
    game_session = _session_for_seat(table, device, seat, position)
    if not shared_device.may_see(table, device, seat):
        name = game_session.runner.names[seat]
        raise Refusal(f'{name} must tap "I am {name}" first.')
    return game_session


def _participant_name(table: WebTable, device: Device) -> str:
    """The name to give a device's player, or the host, in a notice. Somebody who only watches is refused."""
    if mine := table.seating.held(device.key):
        return table.seating.names()[device.looking if device.looking in mine else mine[0]]
    if device.key != table.seating.host:
        raise Refusal("Only the players can do that.")
    return "The host"


# Playing.


@_request()
def _move(table: WebTable, device: Device, seat: int, position: str, text: str) -> None:
    _session_for_seat(table, device, seat, position).play(seat, text)


@_request(own=True)
def _step(table: WebTable, device: Device, seat: int, position: str, parts: Words, finish: bool) -> None:
    """Set the parts of the move being built. With `finish` it is made, if it is whole and nothing could be added."""
    game_session = _session_for_seat(table, device, seat, position)
    if seat in game_session.runner.waiting().people:
        picking = turns.picking(game_session, device, seat)
        picking.type(parts)
        if finish and (move := picking.whole()):
            game_session.play(seat, move)


@_request(own=True)
def _tap(table: WebTable, device: Device, seat: int, position: str, tapped: Words, finish: bool) -> None:
    """Set the things that have been tapped. With `finish` their move is made, if they leave no doubt of it."""
    game_session = _session_for_reader(table, device, seat, position)
    if seat in game_session.runner.waiting().people:
        picking = turns.picking(game_session, device, seat)
        picking.tap(tapped)
        if finish and (move := picking.settled()):
            game_session.play(seat, move)


@_request(own=True)
def _why(table: WebTable, device: Device, seat: int, position: str, parts: Words, text: str, card: bool) -> Message:
    now = _session_for_reader(table, device, seat, position).runner.now
    return {"type": "why", "text": taps.why_not(now, seat, parts, text, card)}


@_request()
def _buzz(table: WebTable, device: Device, seat: int, position: str) -> None:
    _session_for_seat(table, device, seat, position).buzz(seat)


@_request()
def _rolled(table: WebTable, device: Device, position: str, face: str) -> None:
    game_session = table.playing()
    game_session.check(position)
    if (throw := game_session.runner.waiting().throw) and not turns.may_roll(table, device, throw):
        raise Refusal("Those are not your dice.")
    game_session.rolled(face)


@_request(own=True)
def _look(table: WebTable, device: Device, seat: int) -> None:
    """A player's "I am…", which is the only way to one seat's secrets on a device with several."""
    if seat not in table.seating.held(device.key):
        raise Refusal("That is not your seat.")
    for each in table.seating.held(device.key):
        table.playing().holds.clear(each)  # A page that knows nothing of scenes has no other way past one.
    shared_device.identify(table.playing(), device, seat)


@_request()
def _go_on(table: WebTable, device: Device, scene: str) -> None:
    """Go on from a held scene, for all of the device's seats. It is no error if another tab has done so first."""
    table.playing().go_on(table.seating.held(device.key), scene)


@_request(own=True)
def _offer(table: WebTable, device: Device, seat: int) -> None:
    """Turn the device to another of its seats. In a game with secrets it is covered, until that player's `look`."""
    if seat not in table.seating.held(device.key):
        raise Refusal("That is not your seat.")
    shared_device.cover(device, seat)


@_request(own=True)
def _cover(table: WebTable, device: Device) -> None:
    shared_device.cover(device)


@_request(own=True)
def _share(table: WebTable, device: Device, on: bool) -> None:
    device.shared = on


@_request()
def _undo(table: WebTable, device: Device, position: str) -> None:
    asker, game_session = _participant_name(table, device), table.playing()
    game_session.check(position)
    chairs = table.seating.chairs
    others = [seat for seat, chair in enumerate(chairs) if chair.taken and chair.key != device.key]
    table.say(game_session.ask_undo(asker, others))


@_request()
def _vote(table: WebTable, device: Device, vote: str, agree: bool) -> None:
    name, game_session = _participant_name(table, device), table.playing()
    if game_session.vote is None or game_session.vote.id != vote:
        raise Refusal("That has been settled.")
    if agree:
        table.say(game_session.agree(table.seating.held(device.key)))
    else:
        game_session.vote = None
        table.say(f"{name} says no: the move stands.")


@_request()
def _rematch(table: WebTable, device: Device, position: str) -> None:
    name, game_session = _participant_name(table, device), table.playing()
    game_session.check(position)
    if not table.is_over:
        raise Refusal("The game is not over.")
    result = screens.status(game_session.runner)
    before = table.notice
    table.begin()
    edits = f" {table.notice.text}" if table.notice and table.notice is not before else ""
    table.say(f"{result}. {name} has begun a rematch.{edits}")


# Reading.


@_request(own=True)
def _log(table: WebTable, device: Device) -> Message:
    runner = table.playing().runner
    return {"type": "log", "lines": screens.log(runner, shared_device.readers(table, device)) if runner.begun else []}


@_request(own=True)
def _scores(table: WebTable, device: Device) -> Message:
    if not (runner := table.playing().runner).begun:
        raise Refusal("The game begins once the dice are rolled.")
    return {**ScoresAnswer(type="scores", pad=score_pad(runner, shared_device.readers(table, device)))}


@_request(own=True)
def _review(table: WebTable, device: Device, move: int) -> Message:
    runner = table.playing().runner
    if not runner.begun or runner.now.actors:
        raise Refusal("The hands are shown only when the game is over.")
    if not 0 <= move <= runner.made:
        raise Refusal("The game had no such move.")
    return {**ReviewAnswer(type="review", move=move, moves=runner.made, steps=review(runner, move))}


@_request(slow=True)
def _rules(table: WebTable, device: Device) -> Callable[[], Message]:
    if not table.game_session:
        table.use_latest_files()
    return partial(pages.rules, table.lobby.needs_game(), len(table.seating.chairs))


@_request(slow=True)
def _hint(table: WebTable, device: Device, seat: int, position: str) -> Callable[[], Message]:
    job = _session_for_reader(table, device, seat, position).runner.hint(seat)
    about = {"type": "hint", "position": position, "seat": seat}

    def answer() -> Message:
        found = dict(zip(("move", "reason"), job(), strict=True))
        return about | found if shared_device.may_see(table, device, seat) else {}  # It may have been passed on.

    return answer


# Seats.


@_request()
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


@_request(lobby=True)
def _name(table: WebTable, device: Device, chair: str, name: str) -> None:
    found = table.seating.chairs[table.seating.seat_of(chair)]
    if device.key not in (found.key, table.seating.host):
        raise Refusal("That is not your seat.")
    table.seating.rename(found, name)


@_request(host=True)
def _give(table: WebTable, device: Device, chair: str, bot: str) -> None:
    """Give a seat to a bot. With no bot named, the seat is left free for a person."""
    table.give(table.seating.seat_of(chair), _offered(table, bot))


@_request(host=True, lobby=True)
def _add(table: WebTable, device: Device, bot: str) -> None:
    game = table.lobby.needs_game()
    if len(table.seating.chairs) >= game.players[-1]:
        raise Refusal(f"{game.title} has no room for another seat.")
    table.seating.chairs.append(Chair(bot=_offered(table, bot)))


def _offered(table: WebTable, bot: str) -> str:
    if bot and bot not in table.lobby.bots():
        raise Refusal("There is no such bot here.")
    return bot or HUMAN


@_request(host=True, lobby=True)
def _remove(table: WebTable, device: Device, chair: str) -> None:
    del table.seating.chairs[table.seating.seat_of(chair)]


# The host's choices.


@_request(host=True, lobby=True)
def _pick(table: WebTable, device: Device, game: str) -> None:
    table.lobby.pick(game)
    if table.lobby.game:
        table.lobby.fit(table.seating)


@_request(host=True, lobby=True)
def _tick(table: WebTable, device: Device, rule: str, on: bool) -> None:
    table.lobby.tick(rule, on)
    table.lobby.fit(table.seating)


@_request(host=True, lobby=True)
def _set(table: WebTable, device: Device, option: str, value: str) -> None:
    table.lobby.set(option, value)


@_request(host=True, lobby=True)
def _helps(table: WebTable, device: Device, open_hands: bool, auto: bool) -> None:
    table.lobby.open_hands, table.lobby.auto = open_hands, auto


@_request(host=True)
def _pace(table: WebTable, device: Device, tenths: int) -> None:
    table.pace = min(max(tenths, 0), 100) / 10
    if table.game_session:
        table.game_session.pace = table.pace


@_request(host=True, lobby=True)
def _start(table: WebTable, device: Device) -> None:
    table.begin()


@_request(host=True)
def _lobby(table: WebTable, device: Device, position: str) -> None:
    table.playing().check(position)
    table.end()


@_request(host=True, slow=True)
def _saved(table: WebTable, device: Device) -> Callable[[], Message]:
    def answer() -> Message:
        found = (saved_games.described(path, table.config.library) for path in saved_games.newest())
        return {"type": "saved", "games": list(filter(None, found))}

    return answer


@_request(host=True)
def _resume(table: WebTable, device: Device, game: str) -> None:
    """Go on with one of the games that `saved` lists, from the lobby; or with the later game that a table offers."""
    if table.game_session and not (table.later and table.later.id == game):
        raise Refusal("The game has begun.")
    if (path := saved_games.known().get(game)) is None:
        raise Refusal("That saved game is no longer there.")
    table.resume(path)
