"""Stepping through a finished game with every hand shown."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablerules._apps.session import boards, scenes, screens
from tablerules._apps.session.runner import Runner
from tablerules._apps.session.screen import Board
from tablerules._apps.session.story import story
from tablerules._runtime.state.position import Position
from tablerules._runtime.state.state import position_of
from tablerules.saves._match import points


@dataclass(frozen=True)
class ReviewStep:
    """The table at one moment, and the `lines` that tell what led to it."""

    board: Board
    lines: tuple[str, ...] = ()


def review(runner: Runner, move: int) -> list[ReviewStep]:
    """The steps of one move, counting from 1, or with 0 of the setting up: each of its scenes, and then its end.

    Nothing is kept secret, so this is only for a game that is over.
    """

    def board(position: Position) -> Board:
        found = boards.board(runner.layout, position, range(len(runner.names)), None, open_hands=True)
        return replace(found, standings=(), outcome="")

    steps, untold = [], screens.events_of(runner, (), move)
    for moment in scenes.seen_moments(runner, range(len(runner.names)), move) if move else ():
        told, untold = scenes.split(untold, moment.until)
        steps.append(ReviewStep(board(moment.table), tuple(story(told, runner.layout))))
    end = position_of(points(runner.match)[move].state)
    return [*steps, ReviewStep(board(end), tuple(story(untold, runner.layout)))]
