"""How many games a run can afford when nobody says.

A clock would give another number, and so other results, on every run. So the cost of a game is reckoned by the bots'
cost model, in steps of about a microsecond of Python.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tablerules import _wasm
from tablerules._ai.bots import BEST, DEFAULT
from tablerules._ai.bots.cost_model import cost_model_of
from tablerules._ai.bots.learned import policy_named
from tablerules._base.errors import RulesetError
from tablerules._compiler.loader.game import Game, compiled
from tablerules.lab._engines import obstacles
from tablerules.lab._plan import Plan
from tablerules.lab._playing import is_compiled, learns, play_games

_BUDGET = 3_000_000
"""A few seconds."""
_LONG_BUDGET = 60_000_000
_USUAL_GAIN, _LEAST_GAIN = 14, 6
"""How many times as fast the native engine is: in most games, and in those that it helps least."""
_CHOICES = (10, 20, 30, 50, 100, 200, 300, 500, 1_000, 2_000, 3_000, 5_000, 10_000)
_GAME_STEPS = 50
_BEST_MOVE, _SEARCHED_MOVE, _WATCHED_MOVE = 150, 20_000, 250
_FEWEST_WATCHED = 4
_SKILL_GAMES = range(30, 2_001)


class Allowance(NamedTuple):
    """How many games of each ruleset can be played in a few seconds, and in the longest wait that is tolerable."""

    quick: int
    long: int


def default_games(plan: Plan) -> int:
    """A round number of games that this plan can play in a few seconds, on either engine."""
    tables = [seats for seats in (plan.seats, plan.skill_seats) if seats]
    most = _BUDGET / sum(_steps(plan.rulesets[0], seats) for seats in tables)
    # Under thirty games show next to nothing, so those are worth a longer wait.
    return max(_round_games(most), min(30, _round_games(3 * most)))


def allowance(plan: Plan) -> Allowance:
    """What this plan can afford on its engine. The first and the last ruleset stand for any between them."""
    ends = plan.rulesets[0], plan.rulesets[-1]
    each = sum(_steps(game, plan.seats) for game in ends) / 2 * plan.plays_of_a_seed
    usual, least = (_USUAL_GAIN, _LEAST_GAIN) if _is_native(plan, plan.seats) else (1, 1)
    long = max(_CHOICES[0], int(_LONG_BUDGET * least / (each * len(plan.rulesets))))
    return Allowance(max(_CHOICES[0], min(long, int(_BUDGET * usual / (2 * each)))), long)


def with_side_games_limited(plan: Plan) -> Plan:
    """The plan, with only a second or two for the games that are watched, and for those that measure skill."""
    game = plan.rulesets[-1]
    watching = 2 * _steps(game, plan.seats) + _WATCHED_MOVE * _length(game, plan.players)
    plan = replace(plan, most_watched=max(_FEWEST_WATCHED, min(200, int(_BUDGET / 3 / watching))))
    if not plan.skill:
        return plan
    # Random seats add little to the cost, and trial games among them can be very long.
    return replace(plan, most_for_skill=min(2 * quick_games(plan, [plan.skill] * plan.players), _SKILL_GAMES[-1]))


def quick_games(plan: Plan, seats: Sequence[str], natively: bool = True) -> int:
    """How many games these bots can play in about half a second. Without `natively`, both engines get one answer."""
    gain = _USUAL_GAIN if natively and _is_native(plan, seats) else 1
    return max(_SKILL_GAMES[0], int(_BUDGET / 6 * gain / _steps(plan.rulesets[-1], seats)))


def _is_native(plan: Plan, seats: Sequence[str]) -> bool:
    """Whether these bots play natively. A few games are tried, since some rulesets compile and then always trap."""
    if plan.engine == _wasm.PYTHON or not _wasm.is_installed() or any(obstacles(plan.rulesets, seats)):
        return False
    game = plan.rulesets[-1]
    with _wasm.running(plan.engine) as use, suppress(RulesetError):  # The run itself will report a fault.
        if all(is_compiled(game, bot) for bot in seats):
            play_games(game, seats, False, range(2), 0, watchlist=plan.cards.watchlist if plan.cards else None)
            return use.ran > use.replayed
    return True


def _round_games(most: float) -> int:
    """The largest round number of games up to `most`, but at least ten."""
    return max(games for games in _CHOICES if games <= most or games == _CHOICES[0])


def _length(game: Game, players: int) -> float:
    return cost_model_of(compiled(game), players, DEFAULT).length


def _steps(game: Game, seats: Sequence[str]) -> float:
    """The cost of one game. Each bot is taken to make its share of the moves of a game among its own kind."""
    steps, players = 0.0, len(seats)
    for bot in seats:
        if learns(game, bot):
            thinking = policy_named(compiled(game), players, bot).steps
        else:  # A plugin's bot may think for any time at all, so it is taken to search as `strong` does.
            thinking = 0 if is_compiled(game, bot) else _BEST_MOVE if bot == BEST else _SEARCHED_MOVE
        model = cost_model_of(compiled(game), players, DEFAULT if thinking else bot)
        steps += model.length * (model.price + thinking) / players
    return steps + _GAME_STEPS + len(compiled(game).program(players, False).setup.faces)
