"""Whether a seat's edge belongs to the game, or only to one way of playing it."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from tablerules._ai.bots import DEFAULT
from tablerules.lab._budget import quick_games
from tablerules.lab._columns import Column, win_shares
from tablerules.lab._confidence_intervals import ALPHA, Moments, of_rate
from tablerules.lab._plan import Plan
from tablerules.lab._playing import play_games
from tablerules.lab._results import labels
from tablerules.lab._tally import Tally


def second_opinions(plan: Plan, tally: Tally) -> list[dict[str, Any]]:
    """Where a bot that thinks had every seat, the seats' shares among the default strategy, in each game that it suits.

    A seat `differs` if Newcombe's interval for the difference between its two shares leaves out 0.
    """
    if not (plan.all_think and len(set(plan.seats)) == 1 < plan.players) or plan.sweep:
        return []
    names, seats = labels(plan), (DEFAULT,) * plan.players
    # Unless it was audited, the strategy is trusted only in the game that it was presumably written for.
    failed = {each["game"] for each in plan.auto["stale"] + plan.auto["unused"]} if plan.auto else set(names[1:])
    suited = [
        index for index, game in enumerate(plan.rulesets) if DEFAULT in game.strategies and names[index] not in failed
    ]
    found = []
    for index in suited:
        numbers = range(min(tally.games, 10 * quick_games(plan, seats, natively=False)))
        games = play_games(plan.rulesets[index], seats, False, plan.seeds(numbers), 0)
        (shares, unit), alpha = win_shares(games), ALPHA / (len(suited) * plan.players)
        own = [Column(column, games.finished, unit).moments() for column in np.transpose(shares)]
        first = [tally.of(index, f"seat_{seat + 1}_win_rate") for seat in range(plan.players)]
        rates = [
            {"win_rate": each.mean, "win_rate_ci": of_rate(each), "differs": differ(each, other, alpha)}
            for each, other in zip(own, first, strict=True)
        ]
        found.append({"bot": DEFAULT, "game": names[index], "games": len(numbers), "seats": rates})
    return found


def differ(one: Moments, other: Moments, alpha: float) -> bool:
    """Whether two rates are clearly apart. They are taken to be independent: sharing seeds only brings them closer."""
    lower, upper = sorted((one, other), key=lambda each: each.mean or 0)
    below, above = of_rate(lower, alpha), of_rate(upper, alpha)
    if not (below and above) or lower.mean is None or upper.mean is None:
        return False
    return upper.mean - lower.mean > math.hypot(below[1] - lower.mean, upper.mean - above[0])
