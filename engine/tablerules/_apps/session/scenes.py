"""Scenes: the moments of a move as some seats saw them, as plain data for a table to draw.

`_runtime/state/moments.py` finds the moments. Here each gets its board, a title, and the story that led up to it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tablerules._apps.session import beats, boards, screens
from tablerules._apps.session.runner import Runner
from tablerules._apps.session.score_preview import signed
from tablerules._apps.session.screen import Board
from tablerules._apps.session.story import story
from tablerules._apps.session.working import BREAKDOWN, ShownBreakdown, shown_breakdown
from tablerules._runtime.model.setup import bits
from tablerules._runtime.primitives import deals
from tablerules._runtime.state.moments import Kind, Moment, seen_by
from tablerules.plugin import Event

SECONDS = {"trick": 1.4, "cleared": 1.4, "roll": 2.0, "reveal": 2.5, "round": 6.0, "result": 6.0}
"""How long each kind of scene stays, when there is nobody to say "go on"."""
_LONGEST_TITLE = 32


@dataclass(frozen=True)
class Scene:
    """The table at one moment of a move. One that is `held` stays until the player goes on; another, for `seconds`.

    `lines` tell what led up to it, and `breakdowns` how scores changed meanwhile.
    """

    kind: Kind
    title: str
    board: Board
    held: bool = False
    seconds: float = 0
    lines: tuple[str, ...] = ()
    breakdowns: tuple[ShownBreakdown, ...] = ()
    text: tuple[str, ...] = ()
    """The same, all in lines, as the log has it."""
    until: int = 0
    """How many of the move's raw events come before it. That may depend on a secret, so it is never sent."""
    beats: int = 0
    """How many of the move's animations come before it."""
    id: str = ""
    """In a browser, what to quote to go on from it."""
    waiting: tuple[int, ...] = ()
    """In a browser, the seats for which it is held, if it is not for this device to go on."""


def seen_moments(runner: Runner, seats: Sequence[int], move: int) -> list[Moment]:
    """The moments of one move, counting from 1, that make scenes for these seats.

    The end of a game has the table to itself anyway, so it is a scene only if it has more working than the news holds.
    """
    found = seen_by(runner.moments(move), bits(seats))
    if found and found[-1].kind == "result":
        since = max((each.until for each in found[:-1] if each.is_large), default=0)
        told = screens.events_of(runner, range(len(runner.names)), move)
        scored = [event.data["breakdown"] for event in told if event.kind == BREAKDOWN and _at(event) >= since]
        if sum(len(each.rows) for each in scored) < 2:
            return found[:-1]
    return found


def held_moments(runner: Runner, move: int) -> list[Moment]:
    """The moments of a move whose scenes are held. They are the same for every seat."""
    return [each for each in seen_moments(runner, range(len(runner.names)), move) if each.is_large]


def scenes_of(runner: Runner, seats: Sequence[int], move: int) -> list[Scene]:
    """The scenes of one move, counting from 1, through what all of these seats knew at the time."""
    moments, found = seen_moments(runner, seats, move), list[Scene]()
    events = screens.events_of(runner, seats, move) if moments else []
    since = round_began = 0
    for moment in moments:
        so_far, _ = split(events, moment.until)
        _, told = split(so_far, since)
        # In a held scene there is no hand to play from, so one's own cards lie with everybody else's.
        reader = seats[0] if len(seats) == 1 and seats[0] in runner.people and not moment.is_large else None
        board = boards.board(runner.layout, moment.table, seats, reader, runner.open_hands)
        board = replace(board, standings=(), outcome="")
        scene = Scene(moment.kind, _title(runner, moment, told), board, moment.is_large, until=moment.until)
        scene = replace(scene, beats=len(beats.beats(so_far, runner.layout)))
        if moment.is_large:
            scored = [each for each in so_far if round_began <= _at(each) < since and each.kind == BREAKDOWN]
            told, round_began = [*scored, *told], moment.until
            board = _with_changes(_tidied(board), moment.table.scores(), told)
            scene = _with_working(runner, replace(scene, board=board), told)
        else:
            scene = replace(scene, seconds=SECONDS[moment.kind])
        found.append(scene)
        since = moment.until
    return found


def split(events: Sequence[Event], until: int) -> tuple[list[Event], list[Event]]:
    """One move's events before a scene, and those after it."""
    return [each for each in events if _at(each) < until], [each for each in events if _at(each) >= until]


def _at(event: Event) -> int:
    return int(event.data["at"])


def end_title(moment: Moment) -> str:
    """What the end of a round or of the game is called."""
    number = deals.view(moment.table.v).get("deal_number") if moment.name == "deal" else None
    return f"End of deal {number}" if number else f"End of the {moment.name or 'game'}"


def _title(runner: Runner, moment: Moment, told: list[Event]) -> str:
    name = "" if moment.seat is None else runner.names[moment.seat]
    if moment.is_large:
        return end_title(moment)
    if moment.kind == "trick":
        return f"{name} takes the {moment.name or 'trick'}" if name else "The trick is played"
    said = next((event.text for event in reversed(told) if event.kind == "say"), "")
    if 0 < len(said) <= _LONGEST_TITLE:
        return said.removesuffix(".") if name in said else f"{name}: {said.removesuffix('.')}"
    if moment.kind == "cleared":
        return f"The {moment.name}"
    return f"{name}'s roll" if name and moment.kind == "roll" else "The roll" if moment.kind == "roll" else "Shown"


def _with_working(runner: Runner, scene: Scene, told: list[Event]) -> Scene:
    """The scene with its story and breakdowns. What was turned up is left untold, as it lies on the board."""
    lines, breakdowns, pending = list[str](), list[ShownBreakdown](), list[Event]()
    told = [event for event in told if event.kind not in ("reveal", "result")]
    for event in told:
        if event.kind == BREAKDOWN:
            # A score that has a reason is its own heading, so it needs no introduction.
            if event.data["breakdown"].reason and [(each.kind, each.seat) for each in pending[-1:]] == [
                ("say", event.seat)
            ]:
                pending.pop()
            lines, pending = lines + story(pending, runner.layout), []
            breakdowns.append(replace(shown_breakdown(event.data["breakdown"], runner.names), after=len(lines)))
        else:
            pending.append(event)
    lines += story(pending, runner.layout)
    return replace(scene, lines=tuple(lines), breakdowns=tuple(breakdowns), text=tuple(story(told, runner.layout)))


def _tidied(board: Board) -> Board:
    """The board without the empty places that wait for cards, as nothing more will be played to them."""
    every = [*board.shared, *(item for player in board.players for item in player.items)]
    used = {item.thing for item in every if item.columns or [piece.kind for piece in item.pieces] != ["gap"]}
    players = (replace(each, items=tuple(item for item in each.items if item.thing in used)) for each in board.players)
    return replace(board, shared=tuple(item for item in board.shared if item.thing in used), players=tuple(players))


def _with_changes(board: Board, scores: Sequence[Any], told: list[Event]) -> Board:
    """The board with, beside each score, what the breakdowns that lead up to it come to.

    In a series others may lead up to the score of one game, which is not the one shown.
    """
    scored = [each.data["breakdown"] for each in told if each.kind == BREAKDOWN]
    players = []
    for seat, player in enumerate(board.players):
        change = 0
        for each in reversed(scored):
            if seat in (each.seat, *each.seats) and each.kind != "result" and each.total == scores[seat] - change:
                change += each.change
        players.append(replace(player, change=signed(change) if change else ""))
    return replace(board, players=tuple(players))
