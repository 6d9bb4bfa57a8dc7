"""What a browser table holds, and the changes to it. `frames` reads this, and `web_table` schedules the work on it."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from pathlib import Path

from tablerules import saves
from tablerules._ai import bots
from tablerules._apps.session.runner import Runner
from tablerules._apps.session.seats import HUMAN
from tablerules._apps.web import links
from tablerules._apps.web.config import Opener, ServerConfig
from tablerules._apps.web.devices import Device
from tablerules._apps.web.game_session import GameSession
from tablerules._apps.web.limits import Refusal
from tablerules._apps.web.lobby import Lobby
from tablerules._apps.web.seating import Seating, new_key
from tablerules._compiler.loader.game import Game


@dataclass
class Notice:
    """An announcement to the whole table. Its `id` tells it from an earlier one with the same words."""

    text: str
    id: str


class TableState:
    """One table's lobby, seating and devices, and its game once that has begun.

    `opener` starts its first game. A table that `is_lasting` was opened by the command line, and can't be closed from a
    page.
    """

    def __init__(self, config: ServerConfig, lobby: Lobby, seating: Seating, opener: Opener | None = None) -> None:
        self.config, self.lobby, self.seating, self.pace = config, lobby, seating, config.pace
        self.game_session: GameSession | None = None
        self.devices: list[Device] = []
        self.notice: Notice | None = None
        self.is_over = self.is_closed = self.is_lasting = False
        self._opener = opener or config.opener
        self._linked: Path | None = None

    def playing(self) -> GameSession:
        """The game in play, or raise `Refusal` if the table is in its lobby."""
        if self.game_session is None:
            raise Refusal("The game has not begun.")
        return self.game_session

    def say(self, text: str) -> None:
        """Announce something to every device, unless the text is empty."""
        if text:
            self.notice = Notice(text, secrets.token_hex(4))

    def begin(self) -> None:
        """Start the lobby's game. Bots take the chairs that nobody has taken or been named for."""
        game, chairs = self.lobby.needs_game(), self.seating.chairs
        if len(chairs) not in game.players:
            most = f" to {game.players[-1]}" * (len(game.players) > 1)
            raise Refusal(f"{game.title} is for {game.players[0]}{most}, and there are {len(chairs)} seats.")
        empty = [chair for chair in chairs if chair.is_free and not chair.name]
        for chair in empty:
            chair.bot = bots.DEFAULT
        try:
            self.attach_runner(self._started(game))
        except Exception:
            for chair in empty:
                chair.bot = HUMAN
            raise

    def _started(self, game: Game) -> Runner:
        seats = list(map(saves.Seat, self.seating.names(), [chair.bot for chair in self.seating.chairs]))
        runner = Runner(game, seats, self.config.level)
        runner.open_hands, runner.auto = self.lobby.open_hands, self.lobby.auto
        self._opener(runner, saves.new_path(game))
        return runner

    def attach_runner(self, runner: Runner) -> None:
        """Make this match the table's game, ending any other."""
        self.end()
        self.game_session, self._opener = GameSession(runner, self.pace), self.config.opener

    def end(self) -> None:
        """Close the game, if there is one, and go back to the lobby."""
        if self.game_session and self.game_session.runner.begun:
            self.game_session.runner.match.close()
        self.game_session = None

    def give(self, seat: int, bot: str) -> None:
        """Give a seat to a bot, or to whoever takes it next.

        Whoever had it knows the table's code, so in play that changes too, unless they are the host or have another
        seat.
        """
        seating, chair = self.seating, self.seating.chairs[seat]
        if self.game_session:
            self.game_session.hand_over(seat, bot)
            self.say(f"{self.game_session.runner.names[seat]}'s seat {'is free' if bot == HUMAN else 'goes to a bot'}.")
        old, was_taken = chair.key, chair.taken
        seating.free(chair, bot)
        if self.game_session and was_taken and old != seating.host and not seating.held(old):
            watching = {each.key for each in self.devices if not seating.held(each.key)} - {old, seating.host}
            seating.code, seating.guests = new_key(), list(watching)
            for device in self.devices:
                device.by_code = False
            self.config.code_changed(seating.code)
        self.keep_links()

    @property
    def save(self) -> Path | None:
        return self.game_session.runner.match.path if self.game_session and self.game_session.runner.begun else None

    def keep_links(self) -> None:
        """Store the table's keys for its save, if it has one, so that its links work after a resume."""
        if save := self.save:
            config, lobby, self._linked = self.config, self.lobby, save
            try:
                links.keep(save, links.SavedLinks(self.seating, config.port, config.lan, lobby.open_hands, lobby.auto))
            except OSError as error:
                config.complain(f"The links can't be kept, so a resumed game will have new ones: {error.strerror}.")
