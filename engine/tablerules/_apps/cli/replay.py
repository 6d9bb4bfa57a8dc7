"""`tablerules replay`: print the log of a saved game."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tablerules import saves
from tablerules._apps.cli.common import Loader, echo_json, plugin_flags
from tablerules._apps.session.scenes import end_title
from tablerules._apps.session.working import breakdown_events
from tablerules._base.errors import Fault, UsageError
from tablerules._base.text import listed, printable
from tablerules._base.value_types import plain_json, plain_text
from tablerules._runtime.state.moments import moments
from tablerules._runtime.state.position import Position
from tablerules._runtime.state.state import position_of
from tablerules._runtime.visibility.events import seen
from tablerules.plugin import Event
from tablerules.saves._match import points


@click.command("replay")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--seat", metavar="N", help="Show only what this seat saw: its number from 1, or its name.")
@click.option("--trace", is_flag=True, help="Show each step and trigger too, with its file and line.")
@click.option("--example", is_flag=True, help="Write the game as an example to paste into a ruleset.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@plugin_flags
def replay_command(
    file: Path | None, seat: str | None, trace: bool, example: bool, as_json: bool, loader: Loader
) -> None:
    """Show a saved game, secrets and all. With no FILE, the last one played."""
    if example and (trace or as_json or seat is not None):
        raise click.UsageError("--example can't be used with --seat, --trace or --json")
    if trace and seat is not None:
        raise click.UsageError("--trace can't be used with --seat, since the steps that ran may give secrets away")
    file = file or saves.last_path()
    if file is None:
        raise UsageError(Fault("no game has been saved yet", hint="start one with: tablerules play GAME"))
    match = saves.read(file, plugins=loader.plugins, installed_plugins=loader.installed)
    for warning in match.game.warnings:
        click.echo(str(warning), err=True)
    if example:
        click.echo(match.example(), nl=False)
        return
    if as_json:
        events = match.story(trace=trace) if seat is None else match.log(_seat(match, seat))
        echo_json(_json(match, events, whole=seat is None))
        return
    readers = 0 if seat is None else 1 << _seat(match, seat)
    for line in (_heading(match), *_lines(match, readers, trace), *_ending(match)):
        click.echo(printable(line))


def _seat(match: saves.Match, typed: str) -> int:
    names = [seat.name for seat in match.seats]
    for known in ([str(number + 1) for number in range(len(names))], [name.casefold() for name in names]):
        if typed.strip().casefold() in known:
            return known.index(typed.strip().casefold())
    seats = listed(f"{number} ({name})" for number, name in enumerate(names, 1))
    raise UsageError(Fault(f"there is no seat `{typed}` in this game", hint=f"the seats are {seats}"))


def _json(match: saves.Match, events: list[Event], whole: bool) -> dict[str, Any]:
    moves = match.moves
    if not whole:
        # A seat knows only the moves in its log: a secret part is "?", and a sealed answer is there once opened.
        moves = [
            (event.seat, event.text.removeprefix(f"{match.seats[event.seat].name}: "))
            for event in events
            if event.kind == "move" and event.seat is not None and "name" in event.data
        ]
    return {
        "game": match.game.name,
        "seats": [{"name": seat.name, "bot": seat.bot} for seat in match.seats],
        "moves": [text for _, text in moves],
        "movers": [seat for seat, _ in moves],
        "over": match.state.over,
        "scores": plain_json(match.state.scores),
        "winners": match.state.winners,
        "log": [{"kind": each.kind, "text": each.text, "seat": each.seat, "data": dict(each.data)} for each in events],
    }


def _heading(match: saves.Match) -> str:
    seats = listed(seat.name if seat.bot == "human" else f"{seat.name} ({seat.bot})" for seat in match.seats)
    variants = f" with {listed(match.game.variants)}" if match.game.variants else ""
    return f"{match.game.title}{variants}, played by {seats}."


def _lines(match: saves.Match, readers: int, trace: bool) -> Iterator[str]:
    """A line for each event, with the working of each score and the end of each round in their places."""
    before: Position | None = None
    for point in points(match):
        now = position_of(point.state)
        between = [(each.data["at"], each.text) for each in breakdown_events(now, readers)]
        ends = [each for each in moments(before, now) if each.kind == "round"] if before else []
        between += [(each.until - 1, f"{end_title(each)}.") for each in ends]
        for at, happening in enumerate(now.past.happenings if now.past else ()):
            yield from map(_line, seen([happening], readers, now.names, trace))
            yield from (text for after, text in between if after == at)
        yield from map(_line, point.marks)
        before = now


def _line(event: Event) -> str:
    if event.kind in ("step", "trigger"):
        return f"    {event.data['file']}:{event.data['line']}: {event.kind} {event.text}".rstrip()
    return event.text


def _ending(match: saves.Match) -> list[str]:
    state, names = match.state, [seat.name for seat in match.seats]
    scores = ", ".join(f"{name} {plain_text(score)}" for name, score in zip(names, state.scores, strict=True))
    waiting = (
        [] if state.over else [f"The game is not over: it is for {listed(names[s] for s in state.actors)} to move."]
    )
    return [f"Scores: {scores}.", *waiting]
