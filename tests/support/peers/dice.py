"""Pig, Yahtzee and Shut the Box."""

from collections import Counter
from itertools import combinations

from tests.support.peers.table import Peer, same_words


class Pig(Peer):
    def play(self):
        seat = 0
        while True:
            stake = 0
            while (
                yield from self.choose(seat, {"roll", "hold"}, "roll" if self.rng.random() < 0.8 else "hold")
            ) == "roll":
                (die,) = self.roll(1)
                stake = 0 if die == 1 else stake + die
                if die == 1:
                    break
            self.scores[seat] += stake
            if self.scores[seat] >= self.options.get("target", 100):
                self.winners = [seat]
                return
            seat = self.left(seat)


UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
LOWER = ["three-of-a-kind", "four-of-a-kind", "full-house", "small-straight", "large-straight", "yahtzee", "chance"]


def worth(box, dice, joker):
    if box in UPPER:
        return sum(die for die in dice if die == UPPER.index(box) + 1)
    shape = sorted(Counter(dice).values())

    def run(length):
        return any(set(range(low, low + length)) <= set(dice) for low in range(1, 4))

    return {
        "three-of-a-kind": sum(dice) * (shape[-1] >= 3),
        "four-of-a-kind": sum(dice) * (shape[-1] >= 4),
        "full-house": 25 * (joker or shape == [2, 3]),
        "small-straight": 30 * (joker or run(4)),
        "large-straight": 40 * (joker or run(5)),
        "yahtzee": 50 * (shape == [5]),
        "chance": sum(dice),
    }[box]


class Yahtzee(Peer):
    def play(self):
        cards, bonuses = [{} for _ in self.seats], [0] * self.players
        for _ in range(13):
            for seat, card in enumerate(cards):
                dice, box = yield from self.turn(seat, card)
                five = len(set(dice)) == 1
                if five and card.get("yahtzee") == 50:
                    self.seen.add("bonus")
                    bonuses[seat] += 100
                card[box] = worth(box, dice, five and "yahtzee" in card)
                above = sum(card.get(each, 0) for each in UPPER)
                self.seen.add("63 above" if above >= 63 else "")
                self.scores[seat] = sum(card.values()) + bonuses[seat] + 35 * (above >= 63)
        self.winners = self.best(self.scores)

    def thrown(self, kept):
        """Loaded dice, so that jokers come up."""
        count = 5 - len(kept)
        if self.rng.random() > 0.3:
            return kept + self.roll(count)
        self.rolls += [kept[0] if kept else self.rng.randint(1, 6)] * count
        return kept + self.rolls[-count:]

    def boxes(self, card, dice):
        empty = [box for box in UPPER + LOWER if box not in card]
        if len(set(dice)) > 1 or "yahtzee" not in card:
            return empty
        own, lower = [box for box in empty if box == UPPER[dice[0] - 1]], [box for box in empty if box in LOWER]
        self.seen.add("joker in its own box" if own else "joker below" if lower else "joker for nothing")
        return own or lower or empty

    def turn(self, seat, card):
        yield from self.choose(seat, {"roll"}, refused=["keep", "score chance"])
        dice = self.thrown([])
        for rerolls in (2, 1, 0):
            scores = [f"score {box}" for box in self.boxes(card, dice)]
            kept = {kept for size in range(5 if rerolls else 0) for kept in combinations(sorted(dice), size)}
            keeps = sorted(" ".join(["keep", *map(str, each)]) for each in kept)
            fours = [text for text in scores if text == f"score {UPPER[dice[0] - 1]}" and dice.count(dice[0]) > 3]
            move = self.rng.choice(fours or (keeps if keeps and self.rng.random() < 0.5 else scores))
            refused = ["roll", "keep", " ".join(["keep", *map(str, dice)]), f"score {self.rng.choice(UPPER + LOWER)}"]
            yield from self.choose(seat, {*scores, *keeps}, move, same_words, refused)
            if move in scores:
                break
            dice = self.thrown([int(word) for word in move.split()[1:]])
        return dice, move.split()[1]


class ShutTheBox(Peer):
    def play(self):
        self.scores = [45] * self.players
        for seat in self.seats:
            tiles = list(range(1, 10))
            while tiles:
                rolls = {"roll", "roll one"} if max(tiles) < 7 else {"roll"}
                move = yield from self.choose(seat, rolls, refused=["roll one"])
                self.seen.add(move)
                total = sum(self.roll(1 if move == "roll one" else 2))
                ways = [some for size in range(1, 5) for some in combinations(tiles, size) if sum(some) == total]
                if not ways:
                    break
                texts = {" ".join(["shut", *map(str, some)]): some for some in ways}
                move = next(iter(texts)) if self.rng.random() < 0.8 else None
                move = yield from self.choose(seat, set(texts), move, same_words, ["roll", "shut 1 2", "shut 3 3"])
                tiles = [tile for tile in tiles if tile not in texts[move]]
                self.scores[seat] = sum(tiles)
            self.seen.add("" if tiles else "shut")
        self.winners = self.best([-score for score in self.scores])
