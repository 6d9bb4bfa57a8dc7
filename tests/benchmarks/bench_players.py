"""The ways of playing random games that the benchmark compares. Each plays some, and gives (moves, CPU seconds).

Run as a script, by any release's Python, it plays what each line of its input asks for.
"""

import sys
from random import Random
from time import process_time
from typing import NamedTuple

import tablerules
from tablerules.lab import simulate


class Match(NamedTuple):
    """A game of ours, and the nearest that OpenSpiel has."""

    title: str
    ours: str
    options: dict
    players: int
    theirs: str


MATCHES = [
    Match("Pig", "pig", {}, 2, "pig"),
    Match("Hearts", "hearts", {"target": 1}, 4, "hearts"),
    Match("Crazy Eights", "crazy-eights", {}, 5, "crazy_eights"),
    Match("Spades", "spades", {"deals": 1}, 4, "spades"),
    Match("Euchre", "euchre", {"deals": 1}, 4, "euchre(stick_the_dealer=False)"),
    Match("Gin Rummy", "gin-rummy", {"deals": 1}, 2, "gin_rummy"),
]


def by_simulate(game, players, games, seed, seats="random", engine="native"):
    start = process_time()
    result = simulate(game, games=games, players=players, seats=seats, seed=seed, jobs=1, engine=engine)
    return round(result["mean_moves"] * games), process_time() - start


def by_state(game, players, games, seed):
    rng, moves, start = Random(seed), 0, process_time()
    for number in range(games):
        state = game.start(players, f"{seed}/{number}", log=False)
        while actors := state.actors:
            state.play(state.random_move(rng, actors[0]))
            moves += 1
    return moves, process_time() - start


def by_open_spiel(game, games, seed):
    """Its fastest driver from Python. In these games each chance outcome is equally likely, so one call serves all."""
    choice, states, start = Random(seed).choice, [], process_time()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        states.append(state)
    seconds = process_time() - start
    return _players_moves(states), seconds


def by_open_spiel_loop(game, games, seed):
    import pyspiel

    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(game.num_players())]
    states, start = [], process_time()
    for number in range(games):
        states.append(game.new_initial_state())
        pyspiel.evaluate_bots(states[-1], bots, seed * games + number)
    seconds = process_time() - start
    return _players_moves(states), seconds


def _players_moves(states):
    return sum(step.player >= 0 for state in states for step in state.full_history())


def by_hand(games, seed):
    """Pig as one would write it with no framework: no rules to change, and no game to pause, copy or replay."""
    random, moves, start = Random(seed).random, 0, process_time()
    for _ in range(games):
        banked, seat, stake = [0, 0], 0, 0
        while True:
            moves += 1
            if random() < 0.5:
                die = int(random() * 6) + 1
                if die != 1:
                    stake += die
                    continue
            else:
                banked[seat] += stake
                if banked[seat] >= 100:
                    break
            seat, stake = 1 - seat, 0
    return moves, process_time() - start


def serve():
    loaded = {match.ours: (tablerules.load(match.ours, options=match.options), match.players) for match in MATCHES}
    for name, games, seed, seats, engine in map(str.split, sys.stdin):
        print(*by_simulate(*loaded[name], int(games), int(seed), seats, engine), flush=True)


if __name__ == "__main__":
    serve()
