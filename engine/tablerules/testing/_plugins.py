"""`check_plugin`: playing a plugin's games in search of what would break copies, saves and secrets."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from tablerules._ai import bots
from tablerules._base.errors import IllegalMove, RulesetError
from tablerules._compiler.loader.game import Game
from tablerules._compiler.loader.recipe import Named, Recipe, SourceFinder, split
from tablerules._runtime.model.slots import SITE
from tablerules._runtime.plugin_host.calls import Question
from tablerules._runtime.state.state import Move, State, position_of
from tablerules._syntax.registry import PluginInfo, Registry, RulesetIndex
from tablerules.testing._examples import Examples
from tablerules.testing._files import FilesUnderTest
from tablerules.testing._plugin_watch import Watch, WatchedRegistry

_MOST_MOVES = 300
_BOT_MOVES = 6


def check_plugin(plugin: object | str | Path, *games: Named, plays: int = 10) -> None:
    """Raise `AssertionError`, with everything found, unless the plugin keeps to the contract.

    `plugin` is a module, an object or a `.py` file. Its own games and variants are tried, and so are `games`, which are
    anything that `load` takes. Their examples are run, and each is played at random `plays` times, to 300 moves.

    It catches a phase, step or function that raises, keeps state on itself, its class or its package, uses its own
    randomness, or never runs; a phase that takes sealed answers one by one and shows one early; a bot that plays
    illegally or has its own randomness; and an observer that raises.
    """
    __tracebackhide__ = True
    alone = Registry.load([plugin], installed=False, quietly=True)
    problems = [str(problem) for problem in alone.problems]
    if not problems:
        problems = _PluginTrial(plugin, alone.plugins[-1], plays).problems(games)
    if problems:
        raise AssertionError("\n".join(dict.fromkeys(problems)))


class _PluginTrial:
    """One run of `check_plugin`: it plays the plugin's games under a `Watch`, and collects the problems."""

    def __init__(self, plugin: object, info: PluginInfo, plays: int) -> None:
        self.info, self.plays = info, plays
        self.registry = WatchedRegistry.load([plugin])
        self.watch = self.registry.watch = Watch(info.adds)

    def problems(self, games: tuple[Named, ...]) -> list[str]:
        found = []
        for names in [*self._own_games(), *map(split, games)]:
            try:
                game = Game(Recipe(SourceFinder(names, self.registry).sources()), self.registry)
                found += [str(each) for each in Examples(FilesUnderTest.of(game)).run() if not each.passed]
                for seed in range(self.plays):
                    self._play(game, game.players[seed % min(len(game.players), 4)], seed)
                self._try_bots(game)
                self._try_observers(game)
            except RulesetError as error:
                found.append(str(error))
        idle = set() if found else self.watch.names - {name for name, _ in self.watch.calls}
        found += [f"`{name}` never ran; give check_plugin a game that uses it" for name in sorted(idle)]
        return [*self.watch.problems.values(), *found]

    def _own_games(self) -> Iterator[list[Named]]:
        for entry in RulesetIndex.supplied_by(self.info):
            if entry.kind == "game":
                yield [entry.id]
            elif entry.kind == "variant":
                games = [game for game in entry.of if game.casefold() != "any"]
                games = games or Examples(FilesUnderTest([entry.source()], self.registry)).games()
                yield from (list[Named]((game, entry.id)) for game in games)

    def _play(self, game: Game, players: int, seed: int) -> None:
        rng = Random(seed)
        state = self._twice(lambda: game.start(players, seed))
        answered: set[int] = set()
        for _ in range(_MOST_MOVES):
            if state.over:
                break
            seat = rng.choice(state.actors)
            move, question = state.random_move(rng, seat), _question(state)
            if question:
                answered.add(seat)
                state.sample(rng.randrange(players), rng).play_out(rng, players)
                if question.sealed and len(question.moves) == 1:
                    self._look_for_early_answer(state, move, answered, rng)
            endings = self.watch.endings
            state = self._twice(lambda state=state, move=move: _after(state, move))  # type: ignore[misc]
            if self.watch.endings != endings:
                answered.clear()

    def _twice(self, go: Callable[[], State]) -> State:
        """Check for determinism: call `go`, and if it ran the plugin's code, again. The two states must be the same."""
        self.watch.called.clear()
        state = go()
        names = list(dict.fromkeys(self.watch.called))
        if names and _everything(go()) != _everything(state):
            blamed = {name for name, _ in self.watch.problems}
            for name in names if blamed.isdisjoint(names) else ():
                problem = "did two different things in one position, so it keeps state or has its own randomness"
                self.watch.note(name, "differs", problem)
        return state

    def _look_for_early_answer(self, state: State, move: Move, answered: set[int], rng: Random) -> None:
        """Check that a phase which takes sealed answers seat by seat doesn't show one early.

        The engine keeps one sealed ask's answers apart, but such a phase must do that itself. So play on from two
        different answers: a seat with its own still to give must find no difference.
        """
        seat, endings = state.actors[0], self.watch.endings
        other = next((each for each in [state.random_move(rng), *islice(state.moves(), 2)] if each != move), None)
        if other is None:
            return
        self.watch.called.clear()
        forks, answered = [_after(state, move), _after(state, other)], set(answered)
        name = self.watch.called[0] if self.watch.called else ""
        for _ in range(2 * state.players):
            if name not in self.watch.names or self.watch.endings != endings or any(each.over for each in forks):
                return
            asked = {who for fork in forks if (q := _question(fork)) and q.sealed for who in fork.actors}
            for who in sorted(asked - answered):
                if _known(forks[0], who) != _known(forks[1], who):
                    problem = (
                        f"shows a sealed answer early: seat {who} can tell whether seat {seat} played `{move}` or "
                        f"`{other}` before giving its own; ask every seat in one sealed Ask"
                    )
                    self.watch.note(name, "early", problem)
                    return
            who = forks[0].actors[0]
            text = str(forks[0].random_move(rng, who))
            answered.add(who)
            try:
                for fork in forks:
                    fork.play(text, who)
            except IllegalMove:
                return

    def _try_bots(self, game: Game) -> None:
        for name in self.info.adds.get("bots", ()):
            histories = []
            for _ in range(2):
                state, rng = game.start(seed=0), Random(0)
                seats = [bots.bot(game, name) for _ in range(state.players)]
                while not state.over and len(state.history) < _BOT_MOVES:
                    seat = state.actors[0]
                    state.play(seats[seat].choose(state.window(seat), rng), seat)
                histories.append(state.history)
            if histories[0] != histories[1]:
                self.watch.note(name, "bot", "played two ways from one seed; take all chance from the `rng` given")

    def _try_observers(self, game: Game) -> None:
        for name in self.info.adds.get("observers", ()):
            provided, state = self.registry.find("observers", name), game.start(seed=0)
            assert provided is not None
            state.play_out(Random(0), _MOST_MOVES)
            try:
                observer = provided.value()
                for event in state.log(0):
                    observer(event)
            except Exception as error:
                self.watch.note(name, "observer", f"raised {type(error).__name__}: {error}")


def _question(state: State) -> Question | None:
    """The question that a plugin's phase is waiting on, if any."""
    site = position_of(state).program.sites[position_of(state).v[SITE]] if state.actors else None
    return position_of(state).v[site.question] if site and site.question else None


def _after(state: State, move: Move) -> State:
    after = state.copy()
    after.play(move)
    return after


def _everything(state: State) -> list[Any]:
    question, latest = (
        _question(state),
        position_of(state).events(0, since=past.before if (past := position_of(state).past) else None),
    )
    things = [position_of(state).v[slot] for slot in position_of(state).program.setup.spots]
    return [things, state.actors, latest, question and (question.moves, question.then)]


def _known(state: State, seat: int) -> list[Any]:
    return [state.view(seat), state.log(seat), [str(move) for move in islice(state.moves(seat), 1_000)]]
