"""A game that has been checked, ready to be started any number of times."""

from __future__ import annotations

import os
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from tablerules import _chance
from tablerules._check.checker import check
from tablerules._check.ir import Part
from tablerules._compile.builds import Builds
from tablerules._errors import Fault, RulesetError, UsageError, command_line
from tablerules._game.recipe import Finder, Named, Recipe, parsed, split
from tablerules._merge.layers import Layer
from tablerules._merge.ruleset import Ruleset
from tablerules._registry import Registry
from tablerules._runtime import slots
from tablerules._runtime.cards import answers_to
from tablerules._runtime.program import Program, faults_explained
from tablerules._runtime.slots import Slots
from tablerules._runtime.state import State

Rolls = Iterable[int] | Callable[[tuple[int, ...]], int]


def load(
    game: Named,
    variants: Iterable[Named] = (),
    options: Mapping[str, Any] | None = None,
    *,
    plugins: Iterable[object | str | Path] = (),
    installed_plugins: bool = True,
) -> Game:
    """Find, merge and check a game, or raise `RulesetError` with every fault found.

    `game` and each variant is an id, or a path that ends in `.yaml` or `.yml`. `"game+variant"` is short for a game
    with variants, and a variant's file alone means its game with it. `plugins` are modules, objects or `.py` files that
    this game alone may use; without `installed_plugins`, there are only those and the bundled ones.
    """
    registry = Registry.load(list(plugins), installed=installed_plugins)
    names = [
        part
        for named in (game, *([variants] if isinstance(variants, str) else variants or ()))
        for part in split(named)
    ]
    finder = Finder(names, registry)
    loaded = Game(Recipe(finder.sources(), dict(options or {}), registry.spec), registry)
    used = {source.name for source in loaded._recipe.sources}
    loaded._warnings += tuple(each.warning() for each in finder.shelf.shadowed if each.by.name in used)
    loaded._warnings += tuple(finder.misspelt(loaded._ruleset.game, loaded._ruleset.layers[1:]))
    return loaded


class Game:
    """A game with its variants and options. `load` makes one. It can be pickled."""

    def __init__(self, recipe: Recipe, registry: Registry | None = None) -> None:
        self._recipe = recipe
        self._registry = registry or (Registry.from_spec(recipe.plugins) if recipe.plugins else Registry.load())
        documents = [parsed(source) for source in recipe.sources]
        layers = [Layer.of(document) for document, _ in documents]
        variants, decks = ([layer for layer in layers if layer.kind == kind] for kind in ("variant", "deck"))
        self._ruleset = Ruleset(layers[0], variants, decks)
        self._formulas = check(self._ruleset, self._registry, recipe.options)
        self._model = self._formulas.model
        self._warnings: tuple[Fault, ...] = (*(each for _, found in documents for each in found), *self._model.faults)
        self._builds = Builds(self._model)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._recipe,)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    @property
    def id(self) -> str:
        return self._ruleset.game.id

    @property
    def title(self) -> str:
        return self._ruleset.game.title

    @property
    def variants(self) -> tuple[str, ...]:
        """Their ids, in the order in which they apply, with those that others need."""
        return tuple(layer.id for layer in self._ruleset.layers[1:])

    @property
    def name(self) -> str:
        """The game and its variants, as `game+variant`."""
        return "+".join((self.id, *self.variants))

    @property
    def players(self) -> range:
        """How many can play."""
        return self._model.players

    @property
    def options(self) -> dict[str, Any]:
        """Each option's value. One that each player has is a tuple, with a value for every seat that there could be."""
        return {name: option.value for name, option in self._model.options.items()}

    @property
    def strategies(self) -> tuple[str, ...]:
        """The names of the bots that the ruleset writes for itself."""
        return tuple(self._model.strategies)

    @property
    def warnings(self) -> tuple[Fault, ...]:
        """What looks wrong in the files, but doesn't stop the game being played."""
        return self._warnings

    def start(
        self,
        players: int | None = None,
        seed: int | str | None = None,
        rolls: Rolls = (),
        stacks: Iterable[Iterable[Any]] = (),
        *,
        names: Sequence[str] | None = None,
        log: bool = True,
    ) -> State:
        """Set the game up and run it to its first ask.

        `players` is two by default, or as near as the game allows. One `seed` always gives one game; without one it is
        drawn at random. `rolls` gives the faces of the next dice, or is a function that is given each die's possible
        faces and answers with one. `stacks[k]` gives the cards that the k-th shuffle leaves on top, first drawn first.
        `names` are for the log. Without `log`, play is faster, and the state keeps no log or history.
        """
        return self._start(
            self._count(len(names) if players is None and names else players), seed, rolls, stacks, names, log
        )

    @cached_property
    def _named(self) -> str:
        """What to give as GAME on the command line: a user's files by their paths, and the rest by id."""
        names = ((layer.source.name, layer.id) for layer in self._ruleset.layers)
        return "+".join(path if os.path.isfile(path) else id for path, id in names)  # noqa: PTH113 - never raises

    @cached_property
    def _settings(self) -> list[str]:
        """The flags that set its options, and give it the plugins that came as files."""
        values = {
            name: each if isinstance(each, list | tuple) else [each] for name, each in self._recipe.options.items()
        }
        flags = [("--set", f"{name}={','.join(map(str, each))}") for name, each in values.items()]
        flags += [("--plugin", str(each)) for each in self._registry.spec.plugins if isinstance(each, Path)]
        return [word for flag in flags for word in flag]

    def _count(self, players: int | None) -> int:
        allowed = self.players
        if players is None:
            return min(max(2, allowed[0]), allowed[-1])
        if type(players) is not int or players not in allowed:
            span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
            raise UsageError(f"{self.name} is for {span} player{'s' * (allowed[-1] > 1)}, not {players!r}")
        return players

    def _program(self, players: int, traced: bool) -> Program:
        for option in self._model.options.values():
            if option.given > players:
                raise UsageError(f"the option `{option.name}` has {option.given} values, for {players} players")
        return self._builds.program(players, traced)

    def _slots(self, program: Program, seed: int | str) -> Slots:
        """The table before the first step."""
        v = program.setup.initial[:]
        v[_chance.SEED] = _chance.seed_bytes(seed)
        if program.traced:
            v[slots.EVENTS] = []
        return v

    def _start(
        self,
        players: int,
        seed: int | str | None,
        rolls: Rolls = (),
        stacks: Iterable[Iterable[Any]] = (),
        names: Sequence[str] | None = None,
        log: bool = True,
        counts: Counter[Part] | None = None,
    ) -> State:
        """`counts` collects how often each part of the ruleset comes up, if there is a log."""
        program, seed = self._program(players, log), secrets.randbelow(10**9) if seed is None else seed
        if names is not None and len(names) != players:
            raise UsageError(f"there are {len(names)} names for {players} players")
        v = self._slots(program, seed)
        v[slots.COUNTS] = counts
        script(v, rolls, stacks)
        scripts = " and the same rolls and stacks" if v[slots.ROLLS] or v[slots.STACKS] else ""
        flags = " ".join([*map(command_line, self._settings), f"--players {players} --seed {seed}"])
        replay = f"start {self._named} with {flags}{scripts}"
        with faults_explained(hint=f"to see it again, {replay}"):
            program.run(v, program.start)
        state = State(program, v, tuple(names or (f"Player {seat + 1}" for seat in range(players))), None, replay)
        state._commit(v)
        return state


def script(v: Slots, rolls: Rolls, stacks: Iterable[Iterable[Any]]) -> None:
    """Fix the next dice and shuffles, refusing at once any face or card that the game doesn't have."""
    setup = v[slots.SETUP]
    rolls, stacks = () if rolls is None else rolls, () if stacks is None else stacks
    if not callable(rolls) and not isinstance(rolls, Iterable):
        raise RulesetError(f"`rolls` is a list of faces, such as [{rolls!r}]")
    v[slots.ROLLS] = rolls if callable(rolls) else tuple(rolls)
    for face in () if callable(rolls) else v[slots.ROLLS]:
        if type(face) is not int or not any(face in die.faces for die in setup.dice):
            raise RulesetError(
                f"the roll {face!r} can't come up: "
                + ("no die has that face" if setup.dice else "this game has no dice")
            )
    found = []
    for stack in stacks:
        if isinstance(stack, str) or not isinstance(stack, Iterable):
            raise RulesetError(f"`stacks` is a list with a list of cards for each shuffle, such as [[{stack!r}]]")
        found.append(tuple(stack))
        for name in found[-1]:
            if not any(answers_to(face, str(name)) for face in setup.faces):
                raise RulesetError(f"the card `{name}` can't come up: this game has no such card")
    v[slots.STACKS] = tuple(found)
