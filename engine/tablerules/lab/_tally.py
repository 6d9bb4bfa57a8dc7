"""A batch of games, boiled down to sums that can be added to any other batch's."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from tablerules import _wasm
from tablerules.lab import _columns
from tablerules.lab._cards import card_columns
from tablerules.lab._columns import Column
from tablerules.lab._confidence_intervals import Moments
from tablerules.lab._coverage import watch
from tablerules.lab._distributions import counted
from tablerules.lab._games import Ending, GameResults, counts
from tablerules.lab._plan import Plan, rotated_seats
from tablerules.lab._playing import play_games


@dataclass
class Tally:
    """Exact sums and counts over some games, which add up the same however the run was cut into batches.

    Keys begin with the ruleset's index. In `sums` a metric follows, then for pairs which side it is of.
    """

    games: int = 0
    sums: dict[tuple[Any, ...], Moments] = field(default_factory=dict)
    counts: Counter[tuple[Any, ...]] = field(default_factory=Counter)
    values: dict[tuple[int, str], Counter[Any]] = field(default_factory=dict)
    """How often each score, length and set of winners came up, in finished games."""
    use: _wasm.NativeUse = field(default_factory=_wasm.NativeUse)

    def add(self, other: Tally) -> None:
        self.games += other.games
        self.use.add(other.use)
        self.sums |= {key: self.of(*key).plus(each) for key, each in other.sums.items()}
        self.counts.update(other.counts)
        for key, each in other.values.items():
            self.values.setdefault(key, Counter()).update(each)

    def seen(self, index: int, name: str) -> Counter[Any]:
        """How often each value of `score`, `moves` or `winners` came up in this ruleset."""
        return self.values.get((index, name), Counter())

    def of(self, *key: Any) -> Moments:
        """The sums under this key, or empty ones."""
        return self.sums.get(key, Moments())


@dataclass
class Batch:
    """The outcome of playing some consecutive games of a run, in every ruleset."""

    numbers: range
    tally: Tally
    endings: list[list[Ending]]
    """For each ruleset, if the plan keeps them."""
    seconds: float
    """Without compiling, which is done only once."""


def play_batch(plan: Plan, numbers: range) -> Batch:
    """Play the games with these numbers in every ruleset, and tally them, singly and paired with the first."""
    began, tally = time.perf_counter(), Tally(len(numbers))
    with _wasm.running(plan.engine) as tally.use:
        sides = [_play(tally, plan, index, numbers) for index in range(len(plan.rulesets))]
    for index, (games, columns) in enumerate(sides[1:], 1):
        _pair(tally, index, sides[0][1], columns)
        _count_differences(tally, index, sides[0][0], games)
    endings = [games.endings() for games, _ in sides] if plan.keeps_games else []
    return Batch(numbers, tally, endings, time.perf_counter() - began - tally.use.compiling)


def _play(tally: Tally, plan: Plan, index: int, numbers: range) -> tuple[GameResults, dict[str, Column]]:
    game, seeds = plan.rulesets[index], plan.seeds(numbers)
    watchlist = plan.cards.watchlist if plan.cards else None
    games = play_games(game, plan.seats, plan.rotate, seeds, numbers.start, plan.leads, watchlist)
    columns = _columns.columns(plan, plan.teams(index), games, numbers)
    if plan.cards:
        columns.update(card_columns(plan, index, games, numbers))
    if plan.skill and (some := seeds[: max(0, plan.most_for_skill - numbers.start)]):
        against_random = play_games(game, plan.skill_seats, True, some, numbers.start)
        columns["skill_gap"] = _columns.skill(against_random, numbers[: len(some)])
    tally.sums |= {(index, name): column.moments() for name, column in columns.items()}
    winners = counts(games.winners[games.finished])
    tally.values[index, "winners"] = Counter({games.seats_in(each): times for each, times in winners.items()})
    tally.values[index, "score"] = counted(counts(games.scores[games.finished]))
    tally.values[index, "moves"] = counted(counts(games.moves[games.finished]))
    tally.counts[index, "had a leader"], tally.counts[index, "moves"] = int(games.led.sum()), int(games.moves.sum())
    tally.counts.update(
        {(index, "starter", None if seat < 0 else seat): n for seat, n in counts(games.starters).items()}
    )
    _count_parts(tally, plan, index, numbers)
    return games, columns


def _pair(tally: Tally, index: int, base: dict[str, Column], columns: dict[str, Column]) -> None:
    for name, (values, valid, unit) in columns.items():
        if name in base:  # A variant may bring teams.
            old, both = base[name].values, valid & base[name].valid
            for side, each in (("base", old), ("value", values), ("difference", values - old)):
                tally.sums[index, name, side] = Column(each, both, unit).moments()


def _count_differences(tally: Tally, index: int, before: GameResults, after: GameResults) -> None:
    others_won = before.winners != after.winners
    tally.counts[index, "differed"] = int(after.differ_from(before).sum())
    tally.counts[index, "winners differed"] = int((others_won & before.finished & after.finished).sum())


def _count_parts(tally: Tally, plan: Plan, index: int, numbers: range) -> None:
    parts = plan.house_parts(index)
    for number in plan.watched(numbers) if parts else ():
        seats = rotated_seats(plan.seats, number * plan.rotate)
        came_up, legal = watch(plan.rulesets[index], seats, plan.seeds(numbers)[number - numbers.start])
        tally.counts[index, "watched"] += 1
        for position, part in enumerate(parts):
            tally.counts[index, "came up", position] += came_up[part] > 0
            tally.counts[index, "times", position] += came_up[part]
            tally.counts[index, "legal", position] += part.kind == "move" and part.name in legal
