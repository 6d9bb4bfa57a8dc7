"""The bots that can take a seat, by name.

Start at `bot`, below. `strategies` plays by a ruleset's own rules of thumb, and `best` by an exact solution. `strong`
and `hints` improve on a strategy: `decision` settles what it can without rollouts, and `monte_carlo` searches for the
rest. This package may import `_ai.solver` and all that `_ai` may.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from tablerules import _wasm
from tablerules._ai.bots.strategies import DEFAULT as DEFAULT
from tablerules._ai.bots.strategies import chooser
from tablerules._base.errors import Fault, IllegalMove, RulesetError, UsageError
from tablerules._base.plugin_output import prints_to_stderr
from tablerules._base.suggestions import suggest
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.state.position import LegalMove, Position
from tablerules._runtime.state.state import Move, State, resolve_move, true_position
from tablerules.plugin import Bot

__translated__ = True  # To WebAssembly: see docs/native.md.

STRONG, BEST, LEARNED = "strong", "best", "learned"


class StrategyBot:
    """Plays by one of the ruleset's strategies; `random`, and `sensible` in a ruleset without one, have no lines."""

    reads_the_log = False

    def __init__(self, strategy: str) -> None:
        self.strategy = strategy

    def choose(self, window: Any, rng: Random) -> Move:
        now = true_position(window)
        return Move(now.chosen(chooser(now.program, self.strategy, rng), window.seat))


class PluginBot:
    """Wraps a plugin's bot: checks that its move is legal, and names the plugin if it fails."""

    def __init__(self, game: CompiledGame, name: str, plugin: str, inner: Bot) -> None:
        self._game = game
        self._blame, self.inner = f"the bot `{name}`, from the plugin {plugin},", inner
        self.reads_the_log = not _wasm.is_translated(type(inner))

    def choose(self, window: Any, rng: Random) -> Move:
        try:
            with prints_to_stderr:
                move = self._inner_move(window, rng)
        except RulesetError:
            raise
        except Exception as error:
            raise RulesetError(f"{self._blame} failed: {type(error).__name__}: {error}") from error
        try:
            return Move(resolve_move(true_position(window), move, window.seat))
        except IllegalMove as error:
            raise RulesetError(f"{self._blame} chose an illegal move. {error}") from error

    def _inner_move(self, window: Any, rng: Random) -> Any:
        if _wasm.is_in_use() and _wasm.is_translated(type(self.inner)):
            from tablerules._ai.bots.native import decide

            return Move(decide(_asked, self._game, None, true_position(window), window.seat, rng, self.inner)[0])
        return self.inner.choose(window, rng)


def _asked(game: CompiledGame, strategy: None, now: Position, seat: int, rng: Random, bot: Bot) -> tuple[LegalMove]:
    return (resolve_move(now, bot.choose(State(now).window(seat), rng), seat),)


def thinks_natively(game: Game, name: str) -> bool:
    """Whether games with the named bot can run on the native (WebAssembly) back end, which calls out to a plugin's."""
    return name != BEST or not is_built_in(game, name)


def may_read_the_log(game: Game, name: str) -> bool:
    """Whether the named bot may need the game's event log.

    A solution of a game with secrets goes by the log, and so may a third party's bot.
    """
    found: Any = bot(game, name)
    return found.reads_the_log


def names(game: Game) -> list[str]:
    """The name of every bot that can play this game."""
    own = ["random", DEFAULT, *game.strategies, LEARNED, STRONG, BEST]
    return list(dict.fromkeys([*own, *compiled(game).registry.names("bots")]))


def is_built_in(game: Game, name: str) -> bool:
    """Whether no strategy or plugin's bot has this name, and so hides the engine's own."""
    return name not in game.strategies and compiled(game).registry.find("bots", name.partition(":")[0]) is None


def prepare(game: Game, players: int, seats: Iterable[str], progress: Callable[[str, int], object]) -> None:
    """Solve or learn now what these bots would at their first move, to show the wait and refuse early."""
    for name in dict.fromkeys(seats):
        if name.partition(":")[0] in (STRONG, BEST, LEARNED) and is_built_in(game, name):
            solver: Any = bot(game, name)
            solver.prepare(players, progress)


def bot(game: Game, name: str = DEFAULT) -> Bot:
    """A bot for one seat of this game: `state.play(bot.choose(state.window(seat), rng))`.

    The name is `random`, one of the ruleset's strategies, `best`, `learned`, `strong` or a plugin's bot; the last three
    may have a setting after a colon. A strategy or a plugin's bot hides a built-in one of the same name.
    """
    if name in ("random", DEFAULT, *game.strategies):
        return StrategyBot(name)
    kind, colon, setting = name.partition(":")
    provided = compiled(game).registry.find("bots", kind)
    if provided is None and kind == STRONG:
        from tablerules._ai.bots.strong import strong

        return strong(compiled(game), setting if colon else None)
    if provided is None and kind == LEARNED:
        from tablerules._ai.bots.learned import LearnedBot

        return LearnedBot(compiled(game), name)
    if provided is None and name == BEST:
        from tablerules._ai.bots.best import BestBot

        return BestBot(compiled(game))
    if provided is None:
        raise UsageError(Fault(f"there is no bot called `{name}`", hint=suggest(name, names(game), "bots")))
    try:
        with prints_to_stderr:
            return PluginBot(compiled(game), name, provided.plugin, provided.value(setting if colon else None))
    except Exception as error:
        raise UsageError(f"the bot `{name}`, from the plugin {provided.plugin}, can't be made: {error}") from error
