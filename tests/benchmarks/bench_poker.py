"""Random hands of no-limit Hold'em, here and in pokerkit. Each contender plays some, and gives (moves, CPU seconds)."""

from functools import partial
from random import Random
from time import process_time

import tablerules
from tests.benchmarks import bench_players

PLAYERS, CHIPS, BLINDS = 6, 100, (1, 2)
OURS, PEER = "random seats, Python", "pokerkit"


def contenders():
    game = tablerules.load("texas-holdem", options={"deals": 1})
    return {
        "random seats, native": partial(bench_players.by_simulate, game, PLAYERS),
        OURS: partial(bench_players.by_simulate, game, PLAYERS, engine="python"),
        "`State`, a move at a time": partial(bench_players.by_state, game, PLAYERS),
        PEER: by_pokerkit,
    }


def by_pokerkit(games, seed):
    """As a random seat does, it draws evenly among all the moves, counting each size of raise as one."""
    from pokerkit import Automation, NoLimitTexasHoldem

    rng, moves, start = Random(seed), 0, process_time()
    rules = NoLimitTexasHoldem(tuple(Automation), True, 0, BLINDS, BLINDS[1])
    for _ in range(games):
        state = rules(CHIPS, PLAYERS)
        while state.status:
            least, owed = state.min_completion_betting_or_raising_to_amount, state.checking_or_calling_amount
            sizes = 0 if least is None else state.stacks[state.actor_index] + state.bets[state.actor_index] - least + 1
            drawn = rng.randrange(sizes + 2 + bool(owed))
            if sizes and drawn <= sizes:
                state.complete_bet_or_raise_to(least + min(drawn, sizes - 1))
            elif drawn == sizes + 2:
                state.fold()
            else:
                state.check_or_call()
            moves += 1
    return moves, process_time() - start
