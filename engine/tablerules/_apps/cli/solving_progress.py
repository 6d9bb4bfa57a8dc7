"""Showing that the solver, or the learner, is at work."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from tablerules._ai.solver import Progress

_WORDS = {
    "audit": "Auditing the bot in game {:,}",
    "learning": "Learning the game: {}% done",
    "measuring": "Measuring how well it plays: match {}",
    "states": "Solving: {:,} states found",
    "rounds": "Solving: working out their values, round {:,}",
}


@contextmanager
def solving_progress() -> Iterator[Progress]:
    """Yield a callback that shows the solver's progress on stderr.

    It is silent for a short run; then it keeps one line up to date on a terminal, or else prints a line now and then.
    """
    on_terminal, width = sys.stderr.isatty(), 0
    due = time.monotonic() + (0.7 if on_terminal else 10)

    def show(what: str, done: int) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due, line = time.monotonic() + (0.2 if on_terminal else 10), _WORDS[what].format(done)
            width = max(width, len(line)) * on_terminal
            click.echo(f"\r{line:{width}}" if on_terminal else line, nl=not on_terminal, err=True)

    try:
        yield show
    finally:
        if width:
            click.echo(f"\r{'':{width}}\r", nl=False, err=True)
