"""Where best play departs from the ruleset's own strategy, in the positions that the strategy comes to."""

from __future__ import annotations

from collections import Counter, defaultdict
from random import Random
from typing import Any

from tablerules._ai.bots.strategies import DEFAULT, chooser
from tablerules._ai.solver import BEST, EQUAL, Problem, Solution
from tablerules._runtime.state.position import LegalMove, Position
from tablerules._runtime.state.state import position_of
from tablerules.lab._positions import describe_position

_DECISIONS = 2_000
_MOST_GAMES = 500
_MOST_TOLD = 3
_RARELY = 0.02
"""With secrets, a move that best play makes less often than this is one that it doesn't make."""


def departures(problem: Problem, solved: Solution) -> list[dict[str, Any]]:
    """The few ways in which best play differs from the default strategy that matter most, with examples.

    `loss` is what each costs on average, in the units of the values, if that is known.
    """
    if not problem.choosers or DEFAULT not in problem.game.model.strategies:
        return []
    rng, moves, games = Random(0), 0, 0
    costs: dict[tuple[str, str], list[float]] = defaultdict(list)
    worst: dict[tuple[str, str], tuple[float, Position, LegalMove, LegalMove]] = {}
    made: Counter[str] = Counter()
    while moves < _DECISIONS and games < _MOST_GAMES:
        now, games = position_of(problem.game.start(problem.players, games, log=solved.needs_log)), games + 1
        while now.actors and (moves := moves + 1) < 2 * _DECISIONS:
            seat = now.actors[0] if now.site.is_sealed(now.v) else rng.choice(now.actors)
            name = problem.seats[seat]
            usual = now.chosen(chooser(now.program, DEFAULT if name == BEST else name, rng), seat)
            move = solved.choose(now, seat, rng) if name == BEST else None
            made[usual.offer.rule.name] += move is not None
            if move and (cost := _cost(solved, now, usual)):
                names = (usual.offer.rule.name, move.offer.rule.name)
                costs[names].append(cost)
                if names not in worst or cost > worst[names][0]:
                    worst[names] = (cost, now, usual, move)
            now = now.after(usual)
    return [
        {
            "move": names[0],
            "instead": names[1],
            "share": len(costs[names]) / made[names[0]],
            "loss": None if solved.needs_log else sum(costs[names]) / len(costs[names]),
            "example": _example(solved, *worst[names][1:]),
        }
        for names in sorted(costs, key=lambda names: -sum(costs[names]))[:_MOST_TOLD]
    ]


def _cost(solved: Solution, now: Position, usual: LegalMove) -> float:
    """What the strategy's move loses against best play. With secrets: 1 if best play rarely makes it here, else 0."""
    if (worths := solved.worths(now, usual.seat)) is None:
        odds = solved.favourites(now, usual.seat) or [(usual, 1)]
        return float(solved.needs_log and sum(each for move, each in odds if move.text() == usual.text()) < _RARELY)
    most = max(worth for _, worth in worths)
    cost = most - next((worth for move, worth in worths if move[2:] == usual[2:]), most)
    return cost if cost > 10 * EQUAL * abs(most) else 0


def _example(solved: Solution, now: Position, usual: LegalMove, move: LegalMove) -> str:
    told = describe_position(now, usual.seat, solved.things_that_matter(now))
    return f"{told} The strategy plays `{usual.text()}`, and best play `{move.text()}`."
