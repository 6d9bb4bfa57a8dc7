"""Wichita, with a pile finder that tries every handful of cards."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.support.peers.table import Ask, Peer

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
MOST_TO_LIST = 7


def values(rank, variants):
    if rank == "JK":
        return range(1, 13)
    return (1, 14) if rank == "A" and "aces-high-or-low" in variants else (RANKS.index(rank) + 1,)


@cache
def totals(handful, variants):
    """Every total that all of these ranks make together, with one way to type it."""
    plain, kings = [rank for rank in handful if rank != "K"], handful.count("K")
    sums = {}
    for worth in product(*(values(rank, variants) for rank in plain)) if plain else ():
        sums[sum(worth)] = "+".join(plain)
        for first in range(len(plain)):
            sums[2 * worth[first] - sum(worth)] = "-".join([plain[first], *plain[:first], *plain[first + 1 :]])
    factors = [(2, "*K"), (Fraction(1, 2), "/K"), *([(3, "*K")] if "kings-triple" in variants else [])]
    return {
        total * factor**kings: f"({text}){ending * kings}" if kings and len(plain) > 1 else text + ending * kings
        for total, text in sums.items()
        for factor, ending in factors
    }


def piles(hand, total, variants=()):
    """Each combination of ranks that makes the total, with its text."""
    counts = sorted(Counter(hand).items())
    found = {}
    for taken in product(*(range(count + 1) for _, count in counts)):
        handful = tuple(rank for (rank, _), times in zip(counts, taken, strict=True) for _ in range(times))
        if text := totals(handful, variants).get(total):
            found[handful] = f"pile {text}"
    return found


def ranks_of(text):
    """A pile is known by its ranks, however it is written."""
    if not text.startswith("pile "):
        return text
    return tuple(sorted(re.findall(r"JK|10|[2-9AJQK]", re.sub(r"=\d+", "", text[5:]))))


class Wichita(Peer):
    def play(self):
        pack = RANKS * 4 + ["JK"] * 2 * ("jokers-wild" in self.variants)
        seat = self.roll_off()
        for _ in range(self.options.get("round_limit", 25)):
            self.stock = self.shuffled(pack * ((self.players + 1) // 2))
            self.hands, self.piles = [[] for _ in self.seats], [0] * self.players
            while self.stock:
                again = yield from self.turn(seat)
                seat = seat if again else self.left(seat)
            self.scores = [self.scores[each] + self.piles[each] - len(self.hands[each]) for each in self.seats]
            if max(self.scores) >= self.options.get("target", 25):
                self.seen.add("target" if len(self.best(self.scores)) == 1 else "tie")
                if len(self.best(self.scores)) == 1:
                    break
        self.winners = self.best(self.scores)

    def draw(self, hand, count):
        hand += self.stock[:count]
        del self.stock[:count]

    def matched(self, hand, dice):
        """The two cards that `match` lays, keeping jokers if it can."""
        left, laid = sorted(hand, key=lambda rank: rank == "JK"), []
        for die in dice:
            laid += [rank for rank in left if rank != "K" and die in values(rank, self.variants)][:1]
            left = list((Counter(sorted(hand, key=lambda rank: rank == "JK")) - Counter(laid)).elements())
        return laid if len(laid) == 2 else None

    def thrown(self, hand):
        """The dice, often loaded so that a match can empty the hand, and then the draw that allows it."""
        for dice in product((1, 2), range(1, 7)) if self.rng.random() < 0.7 else ():
            if len(then := hand + self.stock[: dice[0]]) == 2 and self.matched(then, dice):
                self.rolls += dice
                return dice, f"draw {dice[0]}"
        return self.roll(2), None

    def turn(self, seat):
        hand = self.hands[seat]
        yield from self.choose(seat, {"roll"}, refused=["done"])
        dice, lucky = self.thrown(hand)
        draws = ["done", f"draw {self.rng.randrange(8)}"]
        drawn = int((yield from self.choose(seat, {f"draw {die}" for die in dice}, lucky, refused=draws))[5:])
        self.draw(hand, drawn)
        owed, move = max(dice) - drawn, None
        while hand:
            move, laid = yield from self.lay(seat, dice, bool(owed and self.stock))
            self.seen.add(move if move in ("match", "draw more") else "")
            if move == "done":
                return False
            if move == "draw more":
                self.draw(hand, owed)
            for rank in laid:
                hand.remove(rank)
            self.piles[seat] += 2 if move == "match" else 1 if laid else 0
            owed = 0
        self.seen.add("emptied by match" if move == "match" else "emptied")
        if not self.stock or (move == "match" and "no-bonus-for-match" in self.variants):
            return False
        self.draw([], 1)
        self.piles[seat] += 1
        return bool(self.stock)

    def lay(self, seat, dice, may_draw):
        hand = self.hands[seat]
        some = hand if len(hand) <= MOST_TO_LIST else self.rng.sample(hand, MOST_TO_LIST)
        ways = {text: ranks for ranks, text in piles(some, sum(dice), self.variants).items()}
        if pair := self.matched(hand, dice):
            ways["match"] = pair
        legal = {"done": (), **({"draw more": ()} if may_draw else {}), **ways}
        if self.rng.random() < 0.2 or not ways:
            move = self.rng.choice(sorted(legal))
        else:  # Long piles and matches empty the hand, which random play seldom does.
            move = "match" if pair else max(sorted(ways), key=lambda text: len(ways[text]))
        refused = [text for text in ("match", "draw more", "roll") if text not in legal]
        handful = tuple(sorted(self.rng.sample(hand, min(len(hand), self.rng.randint(1, 3)))))
        if sum(dice) not in totals(handful, self.variants):
            refused += [f"pile {text}" for text in list(totals(handful, self.variants).values())[:2]]
        listed = set(map(ranks_of, legal)) if some is hand else None
        yield Ask(seat, move, listed, self.scores[:], ranks_of, refused=refused)
        return move, legal[move]
