"""Spades, Euchre and Oh Hell, move by move beside OpenSpiel's: who is asked, what is legal, and the scores."""

import random
from collections import Counter

import pytest

import tablerules
from tests.support.requirements import library

pytestmark = pytest.mark.needs("pyspiel")
DEALS = 200
RANKS = [*map(str, range(2, 11)), *"JQKA"]
EUCHRE_WORDS = {"Pass": "pass", "Alone": "alone", "Partner": "together"}


def pack(ranks):
    return [rank + suit for rank in ranks for suit in "CDHS"]


def actions(peer):
    """By our names for the cards."""
    found = {peer.action_to_string(action): action for action in peer.legal_actions()}
    return {
        (text[1].replace("T", "10") + text[0] if len(text) == 2 and text[0] in "CDHS" else text): action
        for text, action in found.items()
    }


def deal(peer, cards):
    for card in cards:
        peer.apply_action(actions(peer)[card])


def play_beside(state, peer, rng, move_for, liking=lambda move: 1):
    """Gives the moves made."""
    made = []
    while not peer.is_terminal():
        legal = {move_for(text, made): action for text, action in actions(peer).items()}
        assert state.actors == (peer.current_player(),)
        assert sorted(map(str, state.moves())) == sorted(legal)
        made += rng.choices(list(legal), list(map(liking, legal)))
        state.play(made[-1])
        peer.apply_action(legal[made[-1]])
    return made


def bid_or_play(text, made):
    return "bid 0" if text == "Nil" else f"bid {text}" if text.isdecimal() else f"play {text}"


@pytest.mark.slow
def test_spades(build):
    """In OpenSpiel spades are never broken, so ours are played so too. The ruleset's examples cover the breaking."""
    never_broken = "variant: unbroken\nof: spades\nsteps: {play/set broken: []}"
    game, theirs = build("spades", never_broken, deals=1, nil_helps=True), library("pyspiel").load_game("spades")
    rng, seen = random.Random(1), Counter()

    def liking(move):
        """Bids taken evenly would hardly ever be made."""
        return 1 if move.startswith("play") else 0.5 ** int(move.split()[1])

    for _ in range(DEALS):
        cards, peer = rng.sample(pack(RANKS), 52), theirs.new_initial_state()
        state = game.start(stacks=[cards], log=False)
        deal(peer, cards)
        play_beside(state, peer, rng, bid_or_play, liking)
        assert state.over and state.scores == peer.returns()
        players = state.view(0)["players"]
        seen.update(f"nil {'failed' if each['tricks'] else 'made'}" for each in players if each["bid"] == 0)
        for us, partner in (players[::2], players[1::2]):
            over = us["tricks"] + partner["tricks"] - us["bid"] - partner["bid"]
            seen["set" if over < 0 else "ten bags" if over >= 10 else "made"] += 1
    assert set(seen) == {"nil failed", "nil made", "set", "made", "ten bags"}


@pytest.mark.parametrize(
    ("name", "stick", "defend", "points"),
    [
        ("euchre", False, False, {0, 1, 2}),
        ("euchre+stick-the-dealer", True, False, {1, 2}),
        ("euchre+defend-alone", False, True, {0, 1, 2, 4}),
    ],
)
def test_euchre(name, stick, defend, points):
    theirs = library("pyspiel").load_game("euchre", {"stick_the_dealer": stick, "allow_lone_defender": defend})
    rng, seen = random.Random(1), set()
    deals = [rng.sample(pack(RANKS[7:]), 24) for _ in range(DEALS)]
    # Random hands seldom take all five alone, so in some deals the dealer's left holds the best spades.
    best = ["JS", "JC", "AS", "KS", "QS"]
    for cards in deals[::10]:
        rest = [card for card in cards if card not in (*best, "9S")]
        cards[:] = [*(card for at in range(5) for card in (best[at], *rest[3 * at : 3 * at + 3])), "9S", *rest[15:]]
    state = tablerules.load(name, options={"deals": DEALS}).start(stacks=deals, log=False)

    def move_for(text, made):
        if text in EUCHRE_WORDS:
            return EUCHRE_WORDS[text]
        if len(text) > 3:
            return "order up" if len(made) < 4 else f"name {text.lower()}"
        return f"{'discard' if made[-1] == 'order up' else 'play'} {text}"

    for number, cards in enumerate(deals):
        peer, before = theirs.new_initial_state(), state.scores
        peer.apply_action((number + 3) % 4)
        # OpenSpiel gives the dealer the first card of each round, and we the last.
        deal(peer, [*(cards[at + (seat + 3) % 4] for at in range(0, 20, 4) for seat in range(4)), cards[20]])
        passing = 0.1 if number % 10 == 0 else 6
        play_beside(state, peer, rng, move_for, lambda move, passing=passing: passing if move == "pass" else 1)
        scored = [now - was for now, was in zip(state.scores, before, strict=True)]
        assert scored == [max(0, each) for each in peer.returns()]
        seen.add(max(scored))
    assert state.over and seen == points | {4}


@pytest.mark.slow
@pytest.mark.parametrize("players", range(3, 8))
def test_oh_hell(players):
    game, theirs = tablerules.load("oh-hell"), library("pyspiel").load_game("oh_hell", {"players": players})
    rng, most, played = random.Random(players), min(10, 51 // players), 0
    while played < DEALS // 5:
        deals = [rng.sample(pack(RANKS), 52) for _ in range(most)]
        state = game.start(players, stacks=deals, log=False)
        for number, cards in enumerate(deals):
            peer, before, size = theirs.new_initial_state(), state.scores, most - number
            peer.apply_action(size)
            peer.apply_action((number - 1) % players)
            # OpenSpiel deals from the first seat, whoever the dealer is.
            rounds = range(0, size * players, players)
            deal(peer, [cards[at + (seat - number) % players] for at in rounds for seat in range(players)])
            deal(peer, [cards[size * players]])
            play_beside(state, peer, rng, bid_or_play, lambda move: 9 if move in ("bid 0", "bid 1", "bid 2") else 1)
            assert [now - was for now, was in zip(state.scores, before, strict=True)] == peer.returns()
            played += 1
        assert state.over
