"""How many games to play when nobody says.

A clock would give another number, and so other results, on every run. So a few games are played, and their cost is
reckoned from what the bots had to look at, in units of about a microsecond.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from tablerules._ai.bots import BEST
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.model.slots import SITE
from tablerules._runtime.state.state import State, position_of
from tablerules.lab._plan import Plan
from tablerules.lab._playing import is_compiled, play_stepwise

BEST_MOVE = 150
_BUDGET = 3_000_000
_CHOICES = (10, 20, 30, 50, 100, 200, 300, 500, 1_000, 2_000, 3_000, 5_000, 10_000)
_TRIAL_GAMES = 4
_TRIAL_COST = 15_000
_TRIAL_MOVES = 5_000


def default_games(plan: Plan) -> int:
    """A round number of games that this plan can play in a few seconds."""
    tables = [seats for seats in (plan.seats, plan.skill_seats) if seats]
    cost = sum(_game_cost(game, seats) for game in plan.rulesets[:2] for seats in tables)
    # Under thirty games show next to nothing, so those are worth a longer wait.
    return max(round_games(_BUDGET / cost), min(30, round_games(3 * _BUDGET / cost)))


def round_games(most: float) -> int:
    """The largest round number of games up to `most`, but at least ten."""
    return max(games for games in _CHOICES if games <= most or games == _CHOICES[0])


def _game_cost(game: Game, seats: Sequence[str]) -> int:
    cost = games = 0

    def look(state: State, seat: int) -> None:
        nonlocal cost
        bot = seats[seat]
        cost += _move_cost(state, seat, bot) if is_compiled(game, bot) else BEST_MOVE if bot == BEST else 20_000

    # A plugin's bot may think for any time at all, so another stands in for it.
    stand_ins = [name if is_compiled(game, name) else "sensible" for name in seats]
    while games < _TRIAL_GAMES and cost < _TRIAL_COST:
        cost += 50 + len(compiled(game).program(len(seats), False).setup.faces)
        play_stepwise(game, stand_ins, games, look, most=_TRIAL_MOVES, log=False)
        games += 1
    return cost // games


def _move_cost(state: State, seat: int, bot: str) -> int:
    v, program = position_of(state).v, position_of(state).program
    lines, cost = program.strategies.get(bot, ()), 4
    for offer in program.sites[v[SITE]].offered(v, seat):
        rule = offer.rule
        if rule.types and not (rule.ready and not rule.ready(v, seat)):
            own = [line for line in lines if line.rule is rule]
            choices = len(list(islice(rule.legal(v, seat), 300 if own else 20)))
            cost += 15 + choices * (1 + 2 * len(own)) + 200 * bool(rule.space)
            cost += 100 * any(line.guesses for line in own) * bool(choices)
    return cost
