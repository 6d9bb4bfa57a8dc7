"""How far apart the seats' chances are, and which value of a sweep brings them closest."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from tablerules._base.shell import command_line
from tablerules._base.value_types import plain_text
from tablerules._compiler.loader.game import Game, compiled
from tablerules.lab import _confidence_intervals
from tablerules.lab._confidence_intervals import ALPHA, Interval, Moments
from tablerules.lab._plan import LEAST_WITHIN, Plan

_CLOSER = (5, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, LEAST_WITHIN)
_MOST_IN_STEPS_OF_ONE = 12


def edge(wins: Mapping[tuple[int, ...], int], players: int) -> tuple[float | None, Interval]:
    """The best seat's share of the wins less the worst seat's, and its confidence interval.

    `wins` is how often each set of seats won. Luck alone puts some seat on top, so the interval comes from those of all
    the pairs of seats, which hold together (Bonferroni's correction).
    """
    pairs = list(combinations(range(players), 2))
    if not (pairs and wins):
        return None, None
    gaps, lows, highs = [], [0.0], []
    for one, other in pairs:
        sums = Moments()
        for winners, times in wins.items():
            gap = Fraction((one in winners) - (other in winners), len(winners) or 1)
            sums = sums.plus(Moments(times, gap * times, gap * gap * times, times * bool(gap), gap, gap))
        low, high = _confidence_intervals.of_difference(sums, ALPHA / len(pairs), 2) or (-1.0, 1.0)
        gaps.append(abs(sums.mean or 0.0))
        lows.append(max(low, -high))
        highs.append(max(high, -low))
    return max(gaps), [max(lows), min(1.0, max(highs))]


def team_edge(wins: Mapping[tuple[int, ...], int], teams: Sequence[Sequence[int]]) -> tuple[float | None, Interval]:
    """The `edge` between teams. A team wins whole, so its first seat stands for it."""
    by_team: Counter[tuple[int, ...]] = Counter()
    for winners, times in wins.items():
        by_team[tuple(place for place, team in enumerate(teams) if team[0] in winners)] += times
    return edge(by_team, len(teams))


def closer_look(plan: Plan, index: int, games: int) -> str | None:
    """The command that measures this ruleset's seats more closely."""
    if plan.players == 1 or not games:
        return None
    rotate = ["--rotate"] * (len(set(plan.seats)) > 1)
    if plan.sweep and plan.sweep.unswept and (values := [value for value, at in plan.sweep.points if at == index > 0]):
        return closer_sweep(plan, {"value": values[0], "values": values, "range": values * 2}, games)
    return command_line("tablerules", "simulate", *_table(plan, plan.rulesets[index]), *rotate, *_closer(plan, games))


def closer_sweep(plan: Plan, best: Mapping[str, Any], games: int) -> str:
    """The command that tells apart the values that could be the fairest."""
    assert plan.sweep
    low, high = best["range"]
    are_few = type(low) is int and type(high) is int and 0 < high - low <= _MOST_IN_STEPS_OF_ONE
    values = f"{low}..{high}" if are_few else ",".join(map(plain_text, best["values"]))
    game = plan.sweep.unswept or plan.rulesets[dict(plan.sweep.points)[best["value"]]]
    words = [*_table(plan, game), *["--rotate"] * plan.rotate]
    words += ["--seats", plan.seats[0]] * ("--seats" not in words and not plan.auto)
    words += ["--sweep", f"{plan.sweep.named}={values}", "--no-skill", "--no-leads", *_closer(plan, games)]
    return command_line("tablerules", "compare", *words)


def _table(plan: Plan, ruleset: Game) -> list[str]:
    game, bots = compiled(ruleset), plan.seats if len(set(plan.seats)) > 1 else plan.seats[:1]
    words = [game.named, *game.settings]
    words += ["--players", str(plan.players)] * (len(bots) == 1 and plan.players != game.count(None))
    return words + ["--seats", ",".join(bots)] * (bots != ("sensible",))


def _closer(plan: Plan, games: int) -> list[str]:
    """A round `--within` that is at most half of what this many games tell of an even share."""
    half = 100 * math.sqrt((plan.players - 1) / games) / plan.players
    return ["--within", f"{next((points for points in _CLOSER if points <= half), _CLOSER[-1]):g}"]


def fairest(points: Sequence[Mapping[str, Any]]) -> dict[str, Any] | None:
    """The value with the least edge, and those whose edge could be as small as its own could be large."""
    measured = [point for point in points if point["edge"] is not None]
    if not measured:
        return None
    best = min(measured, key=lambda point: point["edge"])
    alike = [point["value"] for point in measured if point["edge_ci"][0] <= best["edge_ci"][1]]
    return {
        "value": best["value"],
        "range": [alike[0], alike[-1]],
        "values": alike,
        "edge": best["edge"],
        "edge_ci": best["edge_ci"],
    }
