"""Trying a game with each of its variants, and with each pair of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

from tablerules._base.errors import Fault, RulesetError
from tablerules._base.text import printable
from tablerules._compiler.loader.game import Game, compiled
from tablerules._syntax.parse.nodes import plain
from tablerules.testing._checks import snapshot
from tablerules.testing._conformance import Mapper, conformance
from tablerules.testing._files import FilesUnderTest
from tablerules.testing._trial import WATCHED

GAMES = 3


@dataclass(frozen=True)
class StackResult:
    """How a game fared with some variants. To be `refused` at load, for a reason that is given, is no problem."""

    name: str
    refused: tuple[Fault, ...] = ()
    problems: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.problems:
            return "\n".join([printable(f"{self.name} fails"), *self.problems])
        if not self.refused:
            return printable(f"{self.name} plays")
        first = self.refused[0]
        places = " and ".join(str(place) for place in (first.place, first.also) if place)
        return printable(f"{self.name} is refused: {first.message}" + (f" ({places})" if places else ""))


def every_combination(
    game: Game, games: int = GAMES, players: int | None = None, seed: int = 0, mapper: Mapper = map
) -> Iterator[StackResult]:
    """Test the game with each further variant, and then with each pair, on top of those that it has already.

    A variant that is refused by itself is not tried in pairs.
    """
    ids = [
        entry.id for entry in FilesUnderTest.of(game).ruleset_index.variants(game.id) if entry.id not in game.variants
    ]
    attempt = partial(combination, game, games=games, players=players, seed=seed)
    fit = []
    for id, result in zip(ids, mapper(attempt, [(id,) for id in ids]), strict=True):
        fit += [] if result.refused else [id]
        yield result
    yield from mapper(attempt, combinations(fit, 2))


def combination(
    game: Game,
    added: Sequence[str],
    games: int = GAMES,
    players: int | None = None,
    seed: int = 0,
    watched: int = WATCHED,
) -> StackResult:
    """Test the game with the variants `added`.

    The order of the variants must not matter, a clash between two must name both places, and a stack that loads must
    pass the conformance test.
    """
    files, name = FilesUnderTest.of(game), "+".join([game.name, *added])
    ids = [*game.variants, *added]
    first = _loaded(files, game, ids)
    second = _loaded(files, game, ids[::-1]) if len(ids) > 1 else first
    if second is not first and _fingerprint(first, seed) != _fingerprint(second, seed):
        return StackResult(name, problems=("the order in which the variants are named changes the game",))
    if not isinstance(first, Game):
        if len(added) > 1 and not any(each.place and each.also for each in first):
            message = "each variant loads by itself, but together they are refused without both places being named"
            return StackResult(name, problems=("\n".join([message, *map(str, first)]),))
        return StackResult(name, first)
    report = conformance(first, games, players if players in first.players else None, seed, map, watched, counted=False)
    return StackResult(name, problems=tuple(map(str, report.problems.values())))


def _loaded(files: FilesUnderTest, game: Game, ids: Sequence[str]) -> Game | tuple[Fault, ...]:
    try:
        return Game(files.recipe(game.id, ids, compiled(game).recipe.options), compiled(game).registry)
    except RulesetError as error:
        return tuple(each for each in error.faults if not each.warning)


def _fingerprint(game: Game | tuple[Fault, ...], seed: int) -> Any:
    """What two orders of the same variants must agree on.

    That is the faults, or else the merged rules and where some random moves lead.
    """
    if not isinstance(game, Game):
        return set(game)
    try:
        state = game.start(seed=seed, log=False)
        state.play_out(Random(seed), WATCHED)
        reached: Any = snapshot(state)
    except RulesetError as error:
        reached = [each.message for each in error.faults]
    return game.variants, plain(compiled(game).ruleset.document), reached
