"""A trained policy as plain data, which can be stored or sent, and making a player of it again."""

from __future__ import annotations

import json
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tablerules._ai.learning.features import Features
from tablerules._ai.learning.player import Network
from tablerules._ai.learning.terms import CompiledTerms, compiled_terms
from tablerules._compiler.loader.compiled import CompiledGame

ALWAYS_USUAL = -1
"""The `patience` of a network that failed its gate."""
_OVERRULING = 1 << 40


@dataclass(frozen=True)
class Policy:
    """What was learned for one game and number of players.

    `chosen` are its terms, as `Features` takes them, and the rest make its `Network`. Unless it `is_better` than the
    strategy, it plays as the strategy does. `effort` is the work that it was given, and `steps` what a choice costs
    in Python. It learned from so many `games` and `choices`.
    """

    players: int
    chosen: Sequence[tuple[int, int]]
    columns: Sequence[int]
    weights: Sequence[int]
    caution: int
    patience: int
    dropped: Sequence[int]
    is_better: bool
    effort: int
    steps: int
    games: int
    choices: int

    def as_bytes(self) -> bytes:
        return json.dumps(vars(self), separators=(",", ":")).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> Policy:
        fields = json.loads(data)
        return cls(**{**fields, "chosen": [tuple(each) for each in fields["chosen"]]})

    def network(self) -> Network:
        caution, patience = (self.caution, self.patience) if self.is_better else (_OVERRULING, ALWAYS_USUAL)
        return Network(array("d", self.weights), self.columns, caution, patience, self.dropped)


@lru_cache(maxsize=8)
def terms_for(game: CompiledGame, players: int) -> CompiledTerms:
    return compiled_terms(game, players)


@lru_cache(maxsize=8)
def features_for(game: CompiledGame, players: int, chosen: tuple[tuple[int, int], ...]) -> Features:
    return Features(game, players, terms_for(game, players), chosen)
