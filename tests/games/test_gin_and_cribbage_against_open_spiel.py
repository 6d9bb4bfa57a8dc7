"""Gin Rummy and Cribbage, move by move beside OpenSpiel's."""

import re
from collections import Counter
from random import Random

import pytest

import tablerules
from tests.support.card_words import PACK, cards_in, moves_of
from tests.support.requirements import library


def gin_cards(text):
    return [rank.replace("T", "10") + suit.upper() for rank, suit in re.findall(r"([2-9TJQKA])([cdhs])", text)]


class GinTable:
    """OpenSpiel has the actions 0 to 51 for cards, and then these and the melds. It knocks and discards in two."""

    TAKE, DRAW, PASS, KNOCK = range(52, 56)

    def __init__(self, game, theirs, rng):
        self.peer, self.rng, self.taken, self.seen = theirs.new_initial_state(), rng, None, Counter()
        self.stock = rng.sample(range(52), 52)
        self.names = [gin_cards(self.peer.action_to_string(-1, card).split()[-1])[0] for card in range(52)]
        dealt = [self.stock[at // 2 + at % 2 * 10] for at in range(20)] + self.stock[20:]
        self.state = game.start(stacks=[[self.names[card] for card in dealt]], log=False)
        self.sensible = tablerules.bot(game)

    def cards(self, action):
        return frozenset(gin_cards(self.peer.action_to_string(0, action).split()[-1]))

    def choose(self, allowed):
        """Mostly well, or nobody would ever knock."""
        best = str(self.sensible.choose(self.state.window(self.state.actors[0]), self.rng))
        return best if best in allowed and self.rng.random() < 0.9 else self.rng.choice(sorted(allowed))

    def play(self):
        while not self.peer.is_terminal():
            if self.peer.is_chance_node():
                self.peer.apply_action(self.stock.pop(0))
                continue
            assert self.state.actors == (self.peer.current_player(),)
            phase = re.search(r"Phase: (\w+)", str(self.peer))[1]
            self.seen[phase] += 1
            actions = getattr(self, phase.lower())(self.peer.legal_actions())
            move = self.choose(actions)
            if move == "take":
                self.taken = self.state.view(0)["table"]["discards"][-1]
            elif move.startswith(("discard", "draw")):
                self.taken = None
            self.state.play(move)
            for action in actions[move]:
                self.peer.apply_action(action)

    def same(self, actions):
        assert set(map(str, self.state.moves())) == actions.keys()
        return actions

    def draw(self, legal):
        words = {self.TAKE: "take", self.DRAW: "draw", self.PASS: "pass", self.KNOCK: "take"}
        return self.same({words[action]: [action] for action in legal})

    firstupcard = wall = draw

    def discard(self, legal):
        actions = {f"discard {self.names[a]}": [a] for a in legal if a < 52 and self.names[a] != self.taken}
        knocks = self.peer.child(self.KNOCK).legal_actions() if self.KNOCK in legal else []
        return self.same(actions | {f"knock {self.names[a]}": [self.KNOCK, a] for a in knocks})

    def melds(self, legal):
        """OpenSpiel has no run longer than five."""
        ours = {frozenset(cards_in(text)): text for text in map(str, self.state.moves()) if text.startswith("meld")}
        assert {cards for cards in ours if len(cards) <= 5} == {self.cards(a) for a in legal if a > self.KNOCK}
        assert ("done" in map(str, self.state.moves())) == (self.PASS in legal)
        return {ours[self.cards(a)] if a > self.KNOCK else "done": [a] for a in legal}

    def knock(self, legal):
        return self.same({f"knock {self.names[a]}": [a] for a in legal}) if legal[0] < 52 else self.melds(legal)

    def layoff(self, legal):
        """OpenSpiel passes once when the lay-offs are over, and doesn't say on which meld a card is laid."""
        is_first = not self.peer.finished_layoffs()
        if not is_first:
            return self.melds(legal)
        melds, laid = self.state.view(0)["table"]["melds"], {self.names[card] for card in self.peer.layoffs()}
        ours = [text for text in map(str, self.state.moves()) if text.startswith("lay")]
        lays = [text for text in ours if self.names.index(text.split()[1]) in legal]
        assert {text.split()[1] for text in lays} == {self.names[action] for action in legal if action < 52}
        # The ruling `long_lay_offs`.
        assert all(len(laid.intersection(melds[int(text[-1]) - 1])) >= 2 for text in ours if text not in lays)
        lays.sort(key=lambda text: len({card[-1] for card in melds[int(text[-1]) - 1]}))
        if lays and self.rng.random() < 0.9:
            self.seen["laid off"] += 1
            return {lays[0]: [self.names.index(lays[0].split()[1])]}
        self.peer.apply_action(self.PASS)
        return self.melds(self.peer.legal_actions())


@pytest.mark.slow(but=["gin-rummy+oklahoma-20"])
@pytest.mark.parametrize(("name", "deals"), [("gin-rummy", 200), ("gin-rummy+oklahoma", 20)])
def test_gin_rummy(name, deals):
    theirs = library("pyspiel").load_game("gin_rummy", {"oklahoma": "+" in name})
    game, rng, seen = tablerules.load(name, options={"deals": 1}), Random(1), Counter()
    for _ in range(deals):
        table = GinTable(game, theirs, rng)
        table.play()
        ours, returns = table.state.scores, table.peer.returns()
        assert table.state.over
        if table.seen["Knock"] and not any(returns):
            returns = [-25, 25] if table.peer.knocked()[0] else [25, -25]  # The ruling `tie`.
        assert ours == [max(0, each) for each in returns]
        seen += table.seen
    assert seen["laid off"] and seen["Knock"]


@pytest.mark.parametrize("players", [2, 3])
def test_cribbage(players):
    """OpenSpiel's first dealer is its first seat, so its seats are ours turned by one."""
    theirs = library("pyspiel").load_game("cribbage", {"players": players})
    game, rng, size = tablerules.load("cribbage", options={"deals": 1}), Random(1), 8 - players
    for _ in range(200 if players == 2 else 50):
        cards, peer = rng.sample(PACK, 52), theirs.new_initial_state()
        state = game.start(players, stacks=[cards], log=False)
        deal = [c for seat in range(players) for c in cards[(seat - 1) % players : size * players : players]]
        deal += cards[size * players :]
        while not state.over or "Round: 0" in str(peer):
            legal = {frozenset(cards_in(peer.action_to_string(action))): action for action in peer.legal_actions()}
            seat = (peer.current_player() - 1) % players
            if not any(legal) and state.actors == (seat,) and [*map(str, state.moves())] == ["go"]:
                state.play("go")
            if peer.is_chance_node() or not any(legal):
                peer.apply_action(legal[frozenset([deal.pop(0)] if any(legal) else [])])
                continue
            word = "play" if "Phase: Play" in str(peer) else "discard"
            assert state.actors == (seat,) or (word == "discard" and seat in state.actors)
            assert moves_of(state, word, seat) == legal.keys()
            if word == "play":
                assert state.scores == [peer.returns()[(each + 1) % players] for each in range(players)]
            chosen = rng.choice(sorted(map(sorted, legal)))
            state.play(" ".join([word, *chosen]), seat)
            peer.apply_action(legal[frozenset(chosen)])
        scores, table = [peer.returns()[(each + 1) % players] for each in range(players)], state.view(0)["table"]
        suits = [card[-1] for card in table["crib"]]
        scores[-1] -= 4 * (len(set(suits)) == 1 and table["starter"][0][-1] not in suits)  # The ruling `crib_flush`.
        assert state.scores == scores
