"""Left Center Right against its Markov chain, which is written here from the rules alone."""

from itertools import product

import numpy as np
import pytest

import tablerules
from tablerules.lab import simulate, solve

FACES = ["L", "C", "R", "dot", "dot", "dot"]


def after(chips, seat, faces):
    """The chips, and who rolls next; nobody, if the game is over."""
    chips, players = list(chips), len(chips)
    for face in faces:
        chips[seat] -= face != "dot"
        if face in ("L", "R"):
            chips[(seat + (1 if face == "L" else -1)) % players] += 1
    holders = [each % players for each in range(seat + 1, seat + 1 + players) if chips[each % players]]
    return tuple(chips), holders[0] if len(holders) > 1 else None


def chain(players, each):
    """Each seat's chance to win, and the mean number of rolls."""
    states, steps = {((each,) * players, 0): 0}, []
    waiting = list(states)
    for chips, seat in waiting:
        throws = list(product(FACES, repeat=min(3, chips[seat])))
        for faces in throws:
            then = after(chips, seat, faces)
            if then[1] is not None and then not in states:
                states[then] = len(states)
                waiting.append(then)
            steps.append((states[chips, seat], then, 1 / len(throws)))
    onward, ends = np.eye(len(states)), np.zeros((len(states), players + 1))
    ends[:, players] = 1
    for start, then, chance in steps:
        if then[1] is None:
            ends[start, np.argmax(then[0])] += chance
        else:
            onward[start, states[then]] -= chance
    *wins, rolls = np.linalg.solve(onward, ends)[0]
    return wins, rolls


def test_every_step_is_the_chains():
    game = tablerules.load("left-center-right")
    for seed in range(100):
        players = 3 + seed % 4
        state, chips, seat = game.start(players, seed, log=False), (3,) * players, 0
        while seat is not None:
            assert state.actors == (seat,) and list(map(str, state.moves())) == ["roll"]
            state.play("roll")
            faces = state.view(0)["table"]["dice"]
            assert len(faces) == min(3, chips[seat])
            chips, seat = after(chips, seat, faces)
            assert state.scores == list(chips)
        assert list(state.winners) == [np.argmax(chips)]


@pytest.mark.slow
def test_the_solver_gives_the_chains_chances():
    result = solve(tablerules.load("left-center-right", options={"starting_chips": 2}), players=3)
    assert result["values"] == pytest.approx(chain(3, 2)[0], abs=1e-6)


def test_the_lab_finds_its_length():
    low, high = simulate(tablerules.load("left-center-right"), games=1000, players=3, seed=1, jobs=1)["mean_moves_ci"]
    assert low < chain(3, 3)[1] < high
