"""Rummy and President, move by move beside rules that are written out here and try every selection of cards."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

import tablerules
from tests.support.card_words import PACK, RANKS, cards_in, moves_of


@cache
def is_meld(cards, round_the_corner):
    plain = [card for card in cards if card != "JK"]
    ranks = [RANKS.index(card[:-1]) for card in plain]
    if len(cards) < 3 or len(set(ranks)) == 1 and len(cards) <= 4:
        return len(cards) >= 3
    starts = range(13 if round_the_corner else 14 - len(cards))
    fits = any(set(ranks) <= {(start + at) % 13 for at in range(len(cards))} for start in starts)
    return fits and len({card[-1] for card in plain}) == 1 and len(cards) <= 13


def rummy_moves(hand, melds, taken, corner):
    # Every meld is of one rank or one suit, but for its jokers, so only those groups need to be tried.
    groups = {tuple(c for c in hand if c == "JK" or c[part] == card[part]) for card in hand for part in (0, -1)}
    some = {cards for group in groups for size in range(3, len(group) + 1) for cards in combinations(group, size)}
    moves = {("meld", *sorted(cards)) for cards in some if is_meld(cards, corner)}
    moves |= {("lay", c, n) for c in hand for n, meld in enumerate(melds, 1) if is_meld((*meld, c), corner)}
    return moves | {("discard", card) for card in hand if card != taken or len(hand) == 1 or hand.count(card) > 1}


def as_tuple(move):
    word, *rest = str(move).split()
    return (word, rest[0], int(rest[-1])) if word == "lay" else (word, *sorted(rest))


@pytest.mark.parametrize(("name", "deals"), [("rummy", 30), ("rummy+round-the-corner+wild-jokers", 10)])
def test_rummy(name, deals):
    game, rng, seen = tablerules.load(name, options={"deals": 1}), Random(1), Counter()
    sensible = tablerules.bot(game)
    for deal in range(deals):
        players = 2 + deal % 5
        state, seat, opened, scores = game.start(players, deal, log=False), 0, set(), [0] * players
        while not state.over:
            assert (state.actors, sorted(map(str, state.moves()))) == ((seat,), ["draw", "take"])
            top, move = state.view(seat)["table"]["discards"][-1], sensible.choose(state.window(seat), rng)
            state.play(move)
            taken, was_open, word = top if str(move) == "take" else None, seat in opened, ""
            while word != "discard" and not state.over:
                view = state.view(seat)
                hand = view["players"][seat]["hand"]
                assert state.actors == (seat,)
                assert set(map(as_tuple, state.moves())) == rummy_moves(
                    hand, view["table"]["melds"], taken, "+" in name
                )
                move = sensible.choose(state.window(seat), rng) if rng.random() < 0.8 else state.random_move(rng)
                state.play(move)
                word = move.name
                seen[word] += 1
                opened |= {seat} if word != "discard" else set()
            if not state.view(seat)["players"][seat]["hand"]:
                left = [card for other in range(players) for card in state.view(other)["players"][other]["hand"]]
                worth = sum(15 if card == "JK" else min(10, RANKS.index(card[:-1]) + 1) for card in left)
                scores[seat] = worth * (1 if was_open else 2)
                seen["out", was_open] += 1
            seat = (seat + 1) % players
        assert state.scores == scores
    assert seen["lay"] and seen["out", True]


def president_deal(state, hands, seat, rng, house):
    """Play a deal by rules written out here, and give the seats in the order in which they went out."""
    order, out, last, waiting = RANKS[2:] + RANKS[:2], [], None, set()
    while len(out) < len(hands) - 1:
        plays = {
            c for size in range(1, 5) for c in combinations(sorted(hands[seat]), size) if len({x[0] for x in c}) == 1
        }
        if last:
            beat = order.index(last[1][0][:-1])
            twos = {c for c in plays if house and len(c) == 1 and c[0][0] == "2"}
            plays = {c for c in plays if len(c) == len(last[1]) and order.index(c[0][:-1]) > beat} | twos | {()}
        assert state.actors == (seat,)
        assert sorted(tuple(sorted(cards_in(str(move)))) for move in state.moves()) == sorted(plays)
        cards = rng.choice(sorted(plays, key=len)[-3:] + [min(plays)])
        state.play(" ".join(["play", *cards]) if cards else "pass")
        hands[seat] = [card for card in hands[seat] if card not in cards]
        if cards:
            last, waiting = (seat, cards), {other for other in range(len(hands)) if hands[other]}
            out += [seat] * (not hands[seat])
            order = order[::-1] if house and len(cards) == 4 else order
            waiting = set() if house and cards[0][0] == "2" else waiting
        waiting.discard(seat)
        start, among = (seat + 1, waiting) if waiting else (last[0], {s for s in range(len(hands)) if hands[s]})
        seat, last = min(among, key=lambda other: (other - start) % len(hands)), last if waiting else None
    return [*out, *(seat for seat in range(len(hands)) if seat not in out)]


@pytest.mark.parametrize(("name", "deals"), [("president", 6), ("president+revolution+twos-clear", 4)])
def test_president(name, deals):
    game, rng = tablerules.load(name, options={"deals": deals}), Random(1)
    for players in range(3, 8):
        packs = [rng.sample(PACK, 52) for _ in range(deals)]
        state, scores, out = game.start(players, stacks=packs, log=False), [0] * players, []
        for deal, pack in enumerate(packs):
            hands = [pack[(seat - deal) % players :: players] for seat in range(players)]
            if out:
                best = max(hands[out[-1]], key=lambda card: ((RANKS.index(card[:-1]) - 2) % 13, -ord(card[-1])))
                assert state.actors == (out[0],)
                assert moves_of(state, "give") == {frozenset([card]) for card in [*hands[out[0]], best]}
                given = rng.choice(hands[out[0]])
                state.play(f"give {given}")
                hands[out[0]][hands[out[0]].index(given)], hands[out[-1]][hands[out[-1]].index(best)] = best, given
            out = president_deal(state, hands, out[0] if out else 0, rng, "+" in name)
            scores[out[0]] += 2
            scores[out[1]] += 1
            assert state.scores == scores
        assert state.over
