"""What the second implementations share. They are written from the games' rules, and use nothing of the engine.

A peer is a generator. It plays a whole game with its own dice and shuffles, and yields an `Ask` before each move. The
engine is then given those dice and shuffles, and must agree at every ask.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field


def same_words(text):
    """Dice and tiles may be named in any order."""
    first, *rest = text.split()
    return " ".join([first, *sorted(rest)])


@dataclass
class Ask:
    """`seat` is about to play `move`. `legal` is each actor's list, with every text put through `key`.

    `legal` is None where there are too many to list. `refused` are texts that must not be accepted.
    """

    seat: int
    move: str
    legal: set | None
    scores: list
    key: Callable = str
    actors: tuple = ()
    refused: list = field(default_factory=list)


class Peer:
    def __init__(self, players, seed, variants=(), **options):
        self.players, self.seats, self.variants, self.options = players, range(players), variants, options
        self.rng = random.Random(f"{type(self).__name__} {players} {seed} {variants}")
        self.rolls, self.stacks, self.scores, self.winners = [], [], [0] * players, None
        self.seen = set()
        """The rare turns of play that came up, so that a test can tell that it met them."""

    def roll(self, count):
        faces = [self.rng.randint(1, 6) for _ in range(count)]
        self.rolls += faces
        return faces

    def shuffled(self, cards, name=str):
        """The first in the list is drawn first."""
        cards = self.rng.sample(cards, len(cards))
        self.stacks.append([name(card) for card in cards])
        return cards

    def left(self, seat):
        return (seat + 1) % self.players

    def choose(self, seat, legal, move=None, key=str, refused=()):
        move = move or self.rng.choice(sorted(legal))
        refused = [text for text in refused if text not in legal]
        yield Ask(seat, move, {key(text) for text in legal}, self.scores[:], key, refused=refused)
        return move

    def roll_off(self):
        tied = list(self.seats)
        while len(tied) > 1:
            totals = {seat: sum(self.roll(2)) for seat in tied}
            tied = [seat for seat in tied if totals[seat] == max(totals.values())]
        return tied[0]

    def best(self, merit, among=None):
        among = self.seats if among is None else among
        return [seat for seat in among if merit[seat] == max(merit[other] for other in among)]
