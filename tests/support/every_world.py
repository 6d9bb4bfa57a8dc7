"""Brute force through the public API alone: every shuffle and run of dice is played, in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from itertools import permutations, product


def worlds(game, players, cards=(), faces=(), rolls=0):
    return [
        game.start(players, 0, thrown, [stack] if stack else [])
        for stack in permutations(cards)
        for thrown in product(faces, repeat=rolls)
    ]


def shares(state):
    return [Fraction(seat in state.winners, len(state.winners) or 1) for seat in range(state.players)]


def values(states, payoffs=shares, habits=None, eyes=None):
    """Each seat's mean payoff. A seat in `habits` draws lots among the moves that its function gives; another makes the
    move that is best for itself over all the worlds that look alike through `eyes`, and draws lots among equals."""
    return [
        total / len(states) for total in _totals([(Fraction(1), each) for each in states], payoffs, habits or {}, eyes)
    ]


def _totals(weighted, payoffs, habits, eyes):
    players, waiting, alike = weighted[0][1].players, list(weighted), defaultdict(list)
    totals = [Fraction(0)] * players
    while waiting:
        weight, state = waiting.pop()
        if state.over:
            totals = [total + weight * each for total, each in zip(totals, payoffs(state), strict=True)]
        elif (seat := state.actors[0]) in habits:
            moves = habits[seat](state, seat)
            waiting += [(weight / len(moves), _after(state, move, seat)) for move in moves]
        else:
            alike[seat, *(event.text for event in state.log(eyes))].append((weight, state))
    for (seat, *_), some in alike.items():
        ways = [
            _totals([(weight, _after(state, str(move), seat)) for weight, state in some], payoffs, habits, eyes)
            for move in some[0][1].moves(seat)
        ]
        tied = [way for way in ways if way[seat] == max(way[seat] for way in ways)]
        totals = [total + sum(way[each] for way in tied) / len(tied) for each, total in enumerate(totals)]
    return totals


def _after(state, move, seat):
    state = state.copy()
    state.play(move, seat)
    return state


def at_random(state, seat):
    return [str(move) for move in state.moves(seat)]
