"""Reading the cards in moves, ours and a peer's."""

import re

RANKS = ["A", *map(str, range(2, 11)), *"JQK"]
PACK = [rank + suit for rank in RANKS for suit in "CDHS"]


def cards_in(text):
    return [rank.replace("T", "10") + suit.upper() for rank, suit in re.findall(r"\b(10|[2-9TJQKA])([CDHS])\b", text)]


def moves_of(state, word, seat=None):
    """The cards that each legal move of this name has."""
    return {frozenset(cards_in(str(move))) for move in state.moves(seat) if str(move).split()[0] == word}
