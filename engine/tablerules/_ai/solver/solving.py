"""Choosing how to solve a game, and doing so only once."""

from __future__ import annotations

from typing import Any

from tablerules._ai.solver import cache, game_tree, trials
from tablerules._ai.solver.plugin_steps import FootprintGrew
from tablerules._ai.solver.problem import BEST, FULL, Budget, Problem, Progress, TooLarge
from tablerules._ai.solver.solutions import ImperfectInformationSolution, PerfectInformationSolution, Solution
from tablerules._ai.solver.transitions import StaticAnalysis, TransitionModel
from tablerules._base.errors import Fault, UsageError
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.primitives.faults import faults_explained

Found = tuple[dict[str, Any], dict[str, Any]]
"""Facts for JSON, and arrays."""
_CLOSE_ENOUGH = 1e-7
_MOST_KEPT = 6
_kept: dict[str, Solution | TooLarge] = {}


def solution(game: CompiledGame, players: int, budget: Budget = FULL, progress: Progress | None = None) -> Solution:
    """Best play by every seat, for a share of the win; or `TooLarge`."""
    return solved(Problem(game, (BEST,) * players, budget=budget, progress=progress or (lambda _, __: None)))


def solved(problem: Problem) -> Solution:
    """Solve a problem, or raise `TooLarge`. Both answers are cached, in memory and, if costly, on the disk."""
    name = cache.name_of(problem)
    if (found := _kept.pop(name, None)) is None:
        try:
            with faults_explained():
                found = _solved(problem, name)
        except TooLarge as error:
            found = TooLarge(*error.faults)  # Its traceback would keep all that was explored.
    _kept[name] = found
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]
    if isinstance(found, TooLarge):
        raise TooLarge(*found.faults)
    return found


def _solved(problem: Problem, name: str) -> Solution:
    problem.game.program(problem.players, False)  # It refuses options that don't fit this many players.
    if (found := cache.read(name)) is None:
        stops, found = _worked_out(problem)
        cache.write(name, *found)
    elif "keys" in found[1]:
        stops = TransitionModel(problem, StaticAnalysis(problem, found[0]["footprint"]))
    facts, arrays = found
    if refused := facts.get("refused"):
        raise TooLarge(Fault(refused[0], hint=refused[1]))
    del facts["footprint"]
    if not arrays:
        return ImperfectInformationSolution(**facts)
    assert stops is not None
    return PerfectInformationSolution(**facts, stops=stops, **arrays)


def _worked_out(problem: Problem) -> tuple[TransitionModel | None, Found]:
    """Solve a game by the method that suits it, starting again whenever a plugin is found to use more of the table."""
    trials.check_plugins_repeat(problem)
    footprint: list[tuple[str, str, str]] = []
    while True:
        analysis = StaticAnalysis(problem, footprint)
        if analysis.secret:
            game_tree.check_size(problem, analysis)  # It is quick, so its refusal isn't kept.
        elif not footprint:
            trials.check_for_endless_loop(problem)
        try:
            stops = None if analysis.secret else TransitionModel(problem, analysis)
            with analysis.plugins.watching_can():
                facts, arrays = _by_value_iteration(stops) if stops else _by_cfr(problem, analysis)
        except FootprintGrew:
            footprint = sorted(analysis.plugins.seen)
            continue
        except TooLarge as error:
            return None, ({"refused": [error.faults[0].message, error.faults[0].hint]}, {})
        analysis.plugins.hold_to_it(False)  # Real play may leave the graph, and is then followed on whole slots.
        return stops, ({**facts, "footprint": footprint}, arrays)


def _by_value_iteration(stops: TransitionModel) -> Found:
    """Solve a game of perfect information by exploring its states, and then by value iteration.

    Where numbers can grow for ever, follow them further and further while that helps and the budget allows.
    """
    import numpy as np

    from tablerules._ai.solver.state_graph import StateGraph
    from tablerules._ai.solver.value_iteration import iterate

    graph, problem, horizon = StateGraph(stops), stops.problem, stops.horizon()
    found: Found | None = None
    while True:
        try:
            graph.explore(horizon)
            while graph.beyond and not graph.endings and horizon < 10**30:
                if horizon == stops.horizon() * 8 and not trials.comes_to_an_end(problem):
                    reason = f"no ending has numbers up to {horizon:,}, and a long game at random had none"
                    raise UsageError(f"{problem.game.name} seems never to end: {reason}")
                graph.explore(horizon := horizon * 2)
        except TooLarge:
            if found is None or found[0]["error"] > 0.05:
                raise
            return found
        worths, values, error, rivals = iterate(graph, problem)
        known = np.flatnonzero(graph.degrees.all)
        known = known[np.argsort(graph.states.keys.all[known])]
        facts = {"values": values, "states": graph.size, "error": error, "rivals": rivals}
        arrays = {"keys": graph.states.keys.all[known], "table": worths[: problem.players, known].T.astype(np.float32)}
        found = {**facts, "horizon": horizon if graph.beyond else None}, arrays
        further = min(2.0, (problem.budget.states / graph.size) ** (1 / 3))
        if not graph.beyond or error < _CLOSE_ENOUGH or further < 1.25 or horizon > 10**30:
            return found
        horizon = int(horizon * further)


def _by_cfr(problem: Problem, analysis: StaticAnalysis) -> Found:
    """Solve a game with secrets by building its tree, and then by CFR+."""
    from tablerules._ai.solver.cfr import find_equilibrium

    whole = game_tree.GameTree(problem, analysis)
    odds, values, error, rivals = find_equilibrium(whole, problem)
    table = {}
    for choices, own in zip(whole.choices, odds, strict=True):
        ends = [*choices.situations.values(), len(choices.texts)][1:]
        for ((known, _), first), end in zip(choices.situations.items(), ends, strict=True):
            table[known] = dict(zip(choices.texts[first:end], own[first:end].tolist(), strict=True))
    return {
        "values": values,
        "states": whole.size,
        "error": error,
        "rivals": rivals,
        "horizon": None,
        "odds": table,
    }, {}
