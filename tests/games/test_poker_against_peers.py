"""Leduc beside OpenSpiel's, and Hold'em and its house rules beside pokerkit's, move by move."""

import warnings
from collections import Counter
from random import Random

import pytest

import tablerules
from tests.support.card_words import PACK
from tests.support.requirements import library


def test_leduc_poker():
    pyspiel = library("pyspiel")
    game, theirs, rng = tablerules.load("leduc-poker"), pyspiel.load_game("leduc_poker"), Random(1)
    for _ in range(200):
        deal = rng.sample(range(6), 3)
        state = game.start(stacks=[["JQK"[card // 2] for card in deal]])
        peer = theirs.new_initial_state()
        while not peer.is_terminal():
            if peer.is_chance_node():
                peer.apply_action(deal.pop(0))
                continue
            legal = peer.legal_actions()
            words = ["fold", "call" if 0 in legal else "check", "raise"]
            assert state.actors == (peer.current_player(),)
            assert sorted(map(str, state.moves())) == sorted(words[action] for action in legal)
            action = rng.choice(legal)
            state.play(words[action])
            peer.apply_action(action)
        assert state.over
        assert state.scores == peer.returns()


def peer_table(name, stacks):
    pokerkit = library("pokerkit")
    steps = pokerkit.Automation
    automatic = tuple(set(steps) - {steps.HOLE_DEALING, steps.BOARD_DEALING, steps.CARD_BURNING})
    kind = {"omaha": pokerkit.PotLimitOmahaHoldem, "short-deck": pokerkit.NoLimitShortDeckHoldem}
    ante = 3 if name == "antes" else 0
    return kind.get(name, pokerkit.NoLimitTexasHoldem).create_state(
        automatic, True, ante, (2, 5), 5, stacks, len(stacks)
    )


def peer_moves(peer):
    seat, owed = peer.actor_index, peer.checking_or_calling_amount
    everything = peer.stacks[seat] + peer.bets[seat]
    moves = {"call", "fold"} if owed else {"check"}
    if peer.can_complete_bet_or_raise_to():
        least, most = peer.min_completion_betting_or_raising_to_amount, peer.max_completion_betting_or_raising_to_amount
        moves |= {f"raise {n}" for n in range(least, most + 1)} | ({"all in"} if most == everything else set())
    return moves | ({"all in"} if owed == peer.stacks[seat] else set())


def play_a_hand(state, peer, cards, hole, rng, seen):
    theirs = [card.replace("10", "T").capitalize().replace("C", "c") for card in cards]
    for seat in peer.player_indices:
        peer.deal_hole("".join(theirs[seat : hole * peer.player_count : peer.player_count]))
    board, acted = theirs[hole * peer.player_count :], set()
    while peer.status:
        if peer.can_burn_card("??"):
            peer.burn_card("??")
            peer.deal_board("".join(board.pop(0) for _ in range(peer.board_dealing_count)))
            acted.clear()
            continue
        seat, legal = peer.actor_index, peer_moves(peer)
        rivals = [other for other in peer.player_indices if other != seat and peer.statuses[other]]
        if legal == {"check"} and not any(peer.stacks[other] for other in rivals):
            peer.check_or_call()  # The ruling `nobody_to_bet_against`.
            continue
        if seat in acted and max(peer.bets) - peer.bets[seat] < 5 and any(move.startswith("raise") for move in legal):
            legal = {"call", "fold"}  # The ruling `short_all_in`.
            seen["a short first bet"] += 1
        assert state.actors == (seat,)
        assert set(map(str, state.moves())) == legal
        seen["not reopened"] += seat in acted and legal == {"call", "fold"} and peer.stacks[seat] > max(peer.bets)
        raises = sorted((move for move in legal if move.startswith("raise")), key=lambda move: int(move[6:]))
        move = rng.choice([*sorted(legal - set(raises)), *raises[:1], *raises[len(raises) // 4 :][:1], *["call"] * 3])
        move = move if move in legal else "check"
        state.play(move)
        acted.add(seat)
        if move == "fold":
            peer.fold()
        elif move.startswith("raise") or (move == "all in" and raises):
            peer.complete_bet_or_raise_to(int(move[6:]) if move in raises else peer.stacks[seat] + peer.bets[seat])
        else:
            peer.check_or_call()
        seen["side pots"] += len(list(peer.pots)) > 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["", "antes", "short-deck", "omaha"])
def test_texas_holdem(name):
    rng, seen = Random(1), Counter()
    pack = [card for card in PACK if name != "short-deck" or card[0] not in "2345"]
    for players in (2, 3, 4, 6):
        for _ in range(2):
            stacks = [rng.choice([rng.randint(4, 20), rng.randint(20, 90)]) for _ in range(players)]
            options = {"chips": stacks, "small_blind": 2, "big_blind": 5, "deals": 1}
            game = tablerules.load(
                "texas-holdem", [name] * bool(name), options=options | {"ante": 3} if name == "antes" else options
            )
            for _ in range(5 if name else 25):
                cards, peer = rng.sample(pack, len(pack)), peer_table(name, stacks)
                state = game.start(players, stacks=[cards], log=False)
                with warnings.catch_warnings(action="ignore"):
                    play_a_hand(state, peer, cards, 4 if name == "omaha" else 2, rng, seen)
                assert state.over
                assert state.scores == peer.stacks
    assert seen["side pots"] and (name or seen["not reopened"])
