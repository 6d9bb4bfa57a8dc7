"""Auditing the bots of a comparison, and under `auto` seating one that understands every game in it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from tablerules._ai.bots import BEST, DEFAULT, STRONG, is_built_in
from tablerules._ai.solver import FULL, QUICK, Budget, Problem, Progress, Solution, solution
from tablerules._ai.solver.cache import name_of
from tablerules._base.errors import RulesetError
from tablerules._base.text import listed
from tablerules._compiler.loader.game import Game, compiled
from tablerules.lab._audit import AuditSubject, StaleMove, audit
from tablerules.lab._budget import BEST_MOVE, round_games
from tablerules.lab._census import Census
from tablerules.lab._losses import Judge, by_playouts, by_solution
from tablerules.lab._plan import Plan
from tablerules.lab._results import labels

Entry = dict[str, Any]
_TRIAL_RUN = 20
"""So few games are asked for only to try a command out, so they get only a glance of an audit."""
_MOST_SOLVED = 3
"""Games in a comparison that may each be solved so that `best` can play them."""
_PLAYOUTS = (150, 80, 40)
"""For each choice that the better bot thinks about: the most that leave room for `_ENOUGH_GAMES`, or else the least."""
_ENOUGH_GAMES = 500
_STEPS = 20_000_000
_MOST_STEPS = 70_000_000
_FEWEST_GAMES = 30
_LOGGED_MOVE = 60
_found: dict[tuple[object, ...], list[StaleMove]] = {}
"""By the content of the two games, so that a program which compares them again waits only once."""


def audited(plan: Plan, progress: Progress, asked: int | None, auto: bool, auto_skill: bool) -> tuple[Plan, int | None]:
    """Audit the plan's strategies, and choose the bots that were left to `auto`.

    Gives the plan with its findings and its bots settled; and if those are slow, how many games they can afford.
    """
    auditor, games = _Auditor(plan, progress, in_full=asked is None or asked > _TRIAL_RUN), None
    stale = tuple(auditor.findings(index) for index in range(1, len(plan.rulesets)))
    plan = replace(plan, stale=stale)
    if auto:
        found = list({(each["game"], each["move"]): each for some in stale for each in some}.values())
        bot, reason, games = auditor.choice(found)
        plan = replace(plan, auto={"bot": bot, "reason": reason, "stale": found})
        if bot != DEFAULT:
            plan = replace(plan, seats=(bot,) * plan.players, stale=())
    if auto_skill and plan.skill:
        # The strategy's blunders would spoil the figure for skill too.
        plan = replace(plan, skill=plan.seats[0] if plan.all_think and len(set(plan.seats)) == 1 else DEFAULT)
    return plan, games


class _Auditor:
    """Audits each ruleset of a comparison against the first, and picks a bot that can play them all."""

    def __init__(self, plan: Plan, progress: Progress, in_full: bool) -> None:
        self._budget, self._care = (FULL, 1.0) if in_full else (QUICK, 0.1)
        self._plan, self._progress, self._labels = plan, progress, labels(plan)
        self._examined, self._findings = cache(self._examine), cache(self._find)
        self._swept = [index for _, index in plan.sweep.points] if plan.sweep else []

    def findings(self, index: int) -> list[Entry]:
        """The stale moves between this ruleset and the first."""
        return self._findings(self._stands_for(index))

    def _stands_for(self, index: int) -> int:
        """The ruleset that is audited for this one. Each value of a sweep goes by the nearer end."""
        if index and index in self._swept:
            return self._swept[0 if 2 * self._swept.index(index) < len(self._swept) - 1 else -1]
        return index

    def _examine(self, index: int, bot: str) -> AuditSubject:
        self._progress("audit", index + 1)
        return AuditSubject(compiled(self._plan.rulesets[index]), self._plan.players, bot, self._care)

    def _find(self, index: int) -> list[Entry]:
        base, game = self._plan.rulesets[0], self._plan.rulesets[index]
        if _files(base) == _files(game) and base.options == game.options:
            return []
        # The first game may have house rules of its own.
        pairs = [(index, 0), *[(0, index)] * bool(_files(base) - _files(game))]
        strategies = {DEFAULT, *(each for each in base.strategies if each in game.strategies)}
        bots = [each for each in dict.fromkeys(self._plan.seats) if each in strategies]
        return [entry for bot in bots for now, before in pairs for entry in self._entries(bot, now, before)]

    def _entries(self, bot: str, now: int, before: int) -> Iterator[Entry]:
        games = [self._plan.rulesets[index] for index in (now, before)]
        # An option seldom changes what is right by enough to be worth a long solve.
        budget = self._budget if _files(games[0]) != _files(games[1]) else QUICK
        key = (self._care, *(name_of(Problem(compiled(game), (bot,) * self._plan.players)) for game in games))
        if key not in _found:
            examined = [self._examined(index, bot) for index in (now, before)]
            judges: tuple[Judge, Judge] = by_playouts, by_playouts
            if (solved := self._solutions(games, budget)) and not any(each.needs_log for each in solved):
                judges = by_solution(solved[0]), by_solution(solved[1])
            _found[key] = audit(examined[0], examined[1], judges, self._care)
        for stale in _found[key]:
            yield {"bot": bot, "game": self._labels[now], **stale._asdict(), "loss_ci": list(stale.loss_ci)}

    def _solutions(self, games: list[Game], budget: Budget) -> list[Solution]:
        """A solution for each game, or an empty list if any can't be solved."""
        try:
            return [solution(compiled(game), self._plan.players, budget, self._progress) for game in games]
        except RulesetError:  # A fault in the rules is for the run to report, with a game that can be replayed.
            return []

    def choice(self, stale: list[Entry]) -> tuple[str, str, int | None]:
        """The bot for every seat, why, and how many games to play if not the usual number."""
        rulesets, usual = self._plan.rulesets, DEFAULT
        lacking = [index for index, game in enumerate(rulesets) if usual not in game.strategies]
        bare = [self._labels[index] for index in lacking[:1] if self._census(index).by_move]
        if not (stale or bare):
            audit_was = "An audit" if self._care == 1 else "A brief audit"
            return usual, f"{audit_was} found no move that it plays much worse in one game than in another.", None
        moves = list(dict.fromkeys(each["move"] for each in stale))
        why = f"{bare[0]} has no {usual} strategy." if bare else f"The {usual} bot misplays {_quoted(moves)}."
        built_in = [name for name in (BEST, STRONG) if all(is_built_in(game, name) for game in rulesets)]
        if BEST in built_in and len(rulesets) <= _MOST_SOLVED and self._solutions(list(rulesets)[::-1], self._budget):
            steps = sum(self._steps(index, BEST_MOVE, 0, []) for index in range(len(rulesets)))
            return BEST, f"{why} So every game is played by `best`, which has solved them.", _games(steps)
        only = [] if bare or any(mark in move for move in moves for mark in ",:=") else moves
        cost_models = [self._census(index).cost_model for index in range(len(rulesets))]
        for playouts in _PLAYOUTS:
            effort = max(
                math.ceil(playouts * (80 + cost_model.price * cost_model.usual_playout) / 1000)
                for cost_model in cost_models
            )
            steps = sum(self._steps(index, _LOGGED_MOVE, effort, only) for index in range(len(rulesets)))
            if steps * _ENOUGH_GAMES <= _STEPS:
                break
        if STRONG not in built_in or steps * _FEWEST_GAMES > _MOST_STEPS:
            return usual, f"{why} A bot that searches would take long here; to wait for one, add --seats strong.", None
        where = f"wherever it could play {_quoted(only, 'or')}" if only else "at every move"
        bot = ":".join([STRONG, str(effort), *only])
        return bot, f"{why} So every game is played by a bot that searches {where}.", _games(steps)

    def _census(self, index: int) -> Census:
        return self._examined(self._stands_for(index), DEFAULT).census

    def _steps(self, index: int, each_move: int, effort: int, only: list[str]) -> float:
        """The estimated cost of one game, with its share of the games that measure skill."""
        census = self._census(index)
        thoughts = sum(len(met) for names, met in census.by_ask.items() if not only or names & set(only))
        steps = (census.moves * (census.cost_model.price + each_move) + thoughts * effort * 900) / census.games
        return steps * (1.2 + bool(self._plan.skill) / self._plan.players)


def _games(steps: float) -> int:
    return max(_FEWEST_GAMES, round_games(_STEPS / steps))


def _files(game: Game) -> set[str]:
    return {source.text for source in compiled(game).recipe.sources}


def _quoted(moves: list[str], word: str = "and") -> str:
    return listed([f"`{move}`" for move in moves], word)
