"""Ways to sit at the table in a test: through a pipe, at a real terminal, or with the screen alone."""

import os
import sys
import time

from click.testing import CliRunner

from tablerules._apps.cli import cli
from tablerules._apps.session.runner import Runner
from tablerules._apps.session.seats import seats_for
from tablerules._apps.terminal.draw import Painter
from tablerules._apps.terminal.pieces import UNICODE

COMMAND = [sys.executable, "-m", "tablerules"]
PATIENCE = 120
"""Seconds to wait for something that must happen. It only bounds a failure."""


def piped(arguments, *lines):
    words = arguments.split() if isinstance(arguments, str) else list(map(str, arguments))
    return CliRunner().invoke(cli, words, input="".join(f"{line}\n" for line in lines))


def runner_for(game, seats="human", players=None, seed=1, level=None, **script):
    return Runner(game, seats_for(game, players, seats), level).start(seed, **script)


def picture(screen, width=80, height=24, glyphs=UNICODE):
    """The lines above the prompt."""
    return [line.plain.rstrip() for line in Painter(glyphs).screen(screen, width, height - 1)]


class Terminal:
    """The command in a pseudo-terminal, and what a person would see there."""

    def __init__(self, arguments, home, width=80, height=24, **environment):
        import pexpect
        import pyte

        dropped = ("LC_", "NO_COLOR", "PROMPT_", "PYTHONUTF8")
        kept = {key: value for key, value in os.environ.items() if not key.startswith(dropped)}
        words = os.fsdecode(arguments.encode()).split()  # UTF-8, whatever the locale of the tests
        env = {**kept, "TERM": "xterm", "LANG": "C.UTF-8", "TABLERULES_HOME": str(home), **environment}
        self.screen = pyte.Screen(width, height)
        self._stream = pyte.ByteStream(self.screen)
        self.written = b""
        self.child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *words], env=env, dimensions=(height, width))

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def _pump(self):
        """False once the program has closed the terminal."""
        import pexpect

        try:
            data = self.child.read_nonblocking(65536, 0.1)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.written += data
        self._stream.feed(data)
        return True

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert self._pump() and time.monotonic() < deadline, f"it never came:\n{self.text}"
        return self.text

    def sees(self, *wanted):
        return self.until(lambda: all(each in self.text for each in wanted))

    def type(self, line, *wanted):
        self.child.send(line + "\r")
        return self.sees(*wanted)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def ends(self):
        """The exit code, and all that was printed once the screen was given back."""
        deadline = time.monotonic() + PATIENCE
        while self._pump():
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
        self.child.wait()
        assert b"Traceback" not in self.written
        _, restored, after = self.written.rpartition(b"\x1b[?1049l")
        assert restored
        return self.child.exitstatus, after.decode()
