"""Passing typed lines to a match. A subclass says how people are shown things, and asked."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tablerules._apps.session import menu
from tablerules._apps.session.own_dice import Throw
from tablerules._apps.session.runner import Runner, Waiting
from tablerules._apps.session.screen import Board
from tablerules._apps.terminal import commands
from tablerules._apps.terminal.commands import Command, Page
from tablerules._base.errors import IllegalMove
from tablerules._base.text import listed
from tablerules.plugin import Event


class TerminalClient(ABC):
    """The base of both terminal clients: the loop that drives a `Runner`, and the handling of typed lines."""

    by_number = False
    """Whether a number picks from the list of moves even where letters are shown, as it always has for a script."""

    def __init__(self, runner: Runner) -> None:
        self.runner, self.names = runner, runner.names
        self.changes = 0
        """How many of the runner's changes it has caught up with."""

    @abstractmethod
    def tell(self, text: str) -> None:
        """Answer what was typed."""

    @abstractmethod
    def warn(self, text: str) -> None:
        """Show a warning about the save or the rules' files."""

    @abstractmethod
    def show(self, long: Page | Board) -> None:
        """Show the long answer of a command: a page of text, or the whole board."""

    @abstractmethod
    def read_dice(self, question: str, before: Sequence[Event]) -> str:
        """Ask what real dice show, and give the typed line. `before` are the events that led up to the throw."""

    @abstractmethod
    def step(self, waiting: Waiting) -> None:
        """Let a bot move, or somebody type a line."""

    @abstractmethod
    def changed(self) -> None:
        """Called when the game has begun, gone on by a move, or gone back."""

    @abstractmethod
    def finish(self) -> bool:
        """Show the end of a game that is over, or at the move limit. False if play may go on after all."""

    def run(self) -> None:
        """Play to the end. Leaving earlier raises `EOFError` or `KeyboardInterrupt`."""
        runner = self.runner
        while True:
            if warnings := runner.warnings():
                advice = " Play goes on; `save FILE` tries another place."
                self.warn("\n".join(each + advice * (each == runner.trouble) for each in warnings))
            while self.changes != runner.changes:  # A move may be taken back while it is being shown.
                self.changes = runner.changes
                self.changed()
            waiting = runner.waiting()
            if waiting.throw:
                self._ask_for_dice(waiting.throw)
            elif not waiting.over:
                self.step(waiting)
            elif self.finish():
                return

    def handle_line(self, line: str, seats: Sequence[int]) -> None:
        """Act on a typed line, which may be from any of these seats."""
        now = self.runner.now
        try:
            seats, line = self._speaker(line, seats)
            command = commands.named(line)
            if command and (line.startswith("/") or not any(menu.is_move(now, seat, line) for seat in seats)):
                return self.run_command(command, seats, line)
            if line.startswith("/"):
                raise IllegalMove(commands.unknown(line))
            seat = commands.one_of(self.runner, seats, line)
            return self.runner.play(
                seat, menu.resolve_move(now, seat, line, self.runner.layout.suits_matter, self.by_number)
            )
        except IllegalMove as error:
            return self.tell(str(error))

    def run_command(self, command: Command, seats: Sequence[int], line: str) -> None:
        """Run a command, and show its answer."""
        answer = command(self.runner, seats, line.partition(" ")[2].strip())
        return self.tell(answer) if isinstance(answer, str) else self.show(answer) if answer else None

    def _speaker(self, line: str, seats: Sequence[int]) -> tuple[Sequence[int], str]:
        """Split a leading `NAME:` or `SEAT:` from a line. Gives the seats that it may be from, and the rest."""
        name, colon, rest = (part.strip() for part in line.partition(":"))
        called = [s for s, each in enumerate(self.names) if name.casefold() in (each.casefold(), str(s + 1))]
        if not (colon and called):
            return seats, line.strip()
        if called[0] not in self.runner.people:
            raise IllegalMove(f"{self.names[called[0]]} is a bot, and makes its own moves.")
        if called[0] not in seats and (actors := self.runner.now.actors):
            raise IllegalMove(f"It is for {listed(self.names[seat] for seat in seats or actors)} to move.")
        return called, rest

    def _ask_for_dice(self, throw: Throw) -> None:
        dice = "the die" if throw.count == 1 else f"the {throw.count} dice"
        whose = "" if throw.seat is None else f" for {self.names[throw.seat]}"
        line = self.read_dice(f"Roll {dice}{whose}", throw.before).strip()
        try:
            if (command := commands.named(line)) is None:
                return self.runner.rolled(line)
            if not self.runner.begun and command not in commands.BEFORE_THE_GAME:
                raise IllegalMove("The game begins once these dice are rolled.")
            return self.run_command(command, [], line)
        except IllegalMove as error:
            return self.tell(str(error))
