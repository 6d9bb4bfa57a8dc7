"""The bots that can take a seat, by name."""

from __future__ import annotations

from random import Random
from typing import Any

from tablerules._errors import Fault, IllegalMove, RulesetError, UsageError, suggest
from tablerules._game.game import Game
from tablerules._runtime.state import Move
from tablerules.plugin import Bot

DEFAULT = "sensible"


class StrategyBot:
    """Plays by one of the ruleset's strategies; `random`, and `sensible` in a ruleset without one, have no lines."""

    def __init__(self, strategy: str) -> None:
        self.strategy = strategy

    def choose(self, window: Any, rng: Random) -> Move:
        state = window._state
        return state._chosen(state._program.chooser(self.strategy, rng), window.seat)


class PluginBot:
    """A plugin's bot, whose failures are put down to its plugin."""

    def __init__(self, name: str, plugin: str, inner: Bot) -> None:
        self._blame, self._inner = f"the bot `{name}`, from the plugin {plugin},", inner

    def choose(self, window: Any, rng: Random) -> Move:
        state = window._state
        try:
            move = self._inner.choose(window, rng)
        except RulesetError:
            raise
        except Exception as error:
            raise RulesetError(f"{self._blame} failed: {type(error).__name__}: {error}") from error
        if isinstance(move, Move) and move._v is state._v and move._seat == window.seat:
            return move
        try:
            return state._read(str(move), window.seat)
        except IllegalMove as error:
            raise RulesetError(f"{self._blame} chose an illegal move. {error}") from error


def names(game: Game) -> list[str]:
    return list(dict.fromkeys(["random", DEFAULT, *game.strategies, *game._registry.names("bots")]))


def bot(game: Game, name: str = DEFAULT) -> Bot:
    """A bot for one seat of this game: `state.play(bot.choose(state.window(seat), rng))`.

    The name is `random`, one of the ruleset's strategies, or a plugin's bot, perhaps with a setting after a colon.
    """
    if name in ("random", DEFAULT, *game.strategies):
        return StrategyBot(name)
    kind, colon, setting = name.partition(":")
    provided = game._registry.find("bots", kind)
    if provided is None:
        raise UsageError(Fault(f"there is no bot called `{name}`", hint=suggest(name, names(game), "bots")))
    try:
        return PluginBot(name, provided.plugin, provided.value(setting if colon else None))
    except Exception as error:
        raise UsageError(f"the bot `{name}`, from the plugin {provided.plugin}, can't be made: {error}") from error
