"""The examples and the conformance test, as functions for a test suite."""

from __future__ import annotations

from collections.abc import Iterable

from tablerules._compiler.loader.game import Game, load
from tablerules._compiler.loader.recipe import Named
from tablerules._syntax.registry import Registry
from tablerules.testing._conformance import GAMES, conformance
from tablerules.testing._examples import ExampleResult, Examples
from tablerules.testing._files import FilesUnderTest, lone_variant


def run_examples(game: Game | Named) -> list[ExampleResult]:
    """Run the examples of a game and of its variants. `game` is a `Game`, or a name or path as `load` takes it."""
    if isinstance(game, Game):
        return Examples(FilesUnderTest.of(game)).run()
    return Examples(lone_variant(game, Registry.load()) or FilesUnderTest.of(load(game))).run()


def check_examples(game: Game | Named) -> None:
    """Raise `AssertionError` if any example fails, or if there are none."""
    __tracebackhide__ = True
    results = run_examples(game)
    if not results:
        raise AssertionError(f"{game.name if isinstance(game, Game) else game} has no examples")
    if failed := [str(result) for result in results if not result.passed]:
        raise AssertionError("\n\n".join(failed))


def check_conformance(
    game: Game | Named, *, games: int = GAMES, players: int | Iterable[int] | None = None, seed: int = 0
) -> list[str]:
    """Have bots play, and raise `AssertionError` if they find a crash, a dead end, endless play or a leak.

    The games are spread over `players`, by default every number that can play. Gives a line for each rule, move,
    trigger and phase that came up neither in those games nor in the examples.
    """
    __tracebackhide__ = True
    if games < 1:
        raise ValueError(f"`games` must be 1 or more, not {games}")
    game = game if isinstance(game, Game) else load(game)
    report = conformance(game, games, players, seed)
    if report.problems:
        raise AssertionError("\n\n".join([f"{game.name} fails", *map(str, report.problems.values())]))
    Examples(FilesUnderTest.of(game)).run(report.counts)
    return report.unused(game)
