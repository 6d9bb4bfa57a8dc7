"""One session at the terminal, from the first screen to the parting words."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING

from tablerules._apps.session.runner import Runner
from tablerules._apps.terminal.host import TerminalClient
from tablerules._apps.terminal.piped import Piped
from tablerules._base.shell import command_line
from tablerules._base.text import printable
from tablerules._compiler.loader.game import compiled

if TYPE_CHECKING:
    from tablerules._apps.terminal.console import Terminal


def at_a_keyboard() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def complain(words: str) -> None:
    print(printable(words), file=sys.stderr)


def play(level: str, open_runner: Callable[[str | None], Runner]) -> int:
    """Play a match in the terminal, full-screen if that is possible, and give the exit code.

    `open_runner` gives the match. It is called with `level`, or with None for piped play, which has no clock.
    """
    client: TerminalClient | None = None
    try:
        with ExitStack() as stack:
            if terminal := _terminal():
                from tablerules._apps.terminal.full_screen import FullScreen

                stack.enter_context(_whole_screen(terminal))
                client = screen = FullScreen(open_runner(level), terminal)
                stack.callback(screen.leave_the_board)
            else:
                client = Piped(open_runner(None))
            client.run()
    except EOFError:
        pass
    except KeyboardInterrupt:
        return 130
    finally:
        if client and client.changes:
            client.runner.match.close()
            client.runner.warnings()
            with suppress(OSError):
                sys.stdout.flush()
            with suppress(OSError):
                if words := _parting(client.runner):
                    complain(words)
    return 0


def _terminal() -> Terminal | None:
    if not (at_a_keyboard() and sys.stdout.isatty()) or os.environ.get("TERM") in ("dumb", "unknown"):
        return None
    from tablerules._apps.terminal.console import Terminal, console_output

    output = console_output()
    return None if output is None else Terminal(output)


@contextmanager
def _whole_screen(terminal: Terminal) -> Iterator[None]:
    """Give the screen to `terminal`, and close it afterwards.

    What else is printed meanwhile, by observers say, is held back until then.
    """
    printed, messages = io.StringIO(), io.StringIO()
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with redirect_stdout(printed), redirect_stderr(messages):
            yield
    finally:
        terminal.close()
        signal.signal(signal.SIGTERM, earlier)
        with suppress(OSError):
            sys.stdout.write(printed.getvalue())
            sys.stderr.write(messages.getvalue())


def _parting(runner: Runner) -> str:
    """The last message: how to resume or replay the game, or why that can't be done."""
    path, over = runner.match.path, runner.match.state.over
    if path is None:
        return "" if over else "Stopped. This game was not saved; --save FILE saves one."
    if not runner.is_saved():
        return f"{'' if over else 'Stopped. '}{runner.trouble or f'{path} does not hold the whole game.'}"
    plugins = [each for each in compiled(runner.game).registry.spec.plugins if isinstance(each, os.PathLike)]
    file = command_line(path, *(word for each in plugins for word in ("--plugin", each)))
    return f"To see it again: tablerules replay {file}" if over else f"Saved. To go on: tablerules resume {file}"
