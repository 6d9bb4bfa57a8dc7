"""Which card is too strong: how often each kind is chosen, and what a player loses who may not choose it.

That those who choose a card often win proves little, since whoever is ahead can afford the dear ones. So a card's
*worth* comes from an experiment, an ablation: each seed is played again with each seat in turn barred from that card.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tablerules._base.errors import Fault, UsageError
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._compiler.loader.game import compiled
from tablerules._runtime.model.setup import Face
from tablerules.lab._census import take_census
from tablerules.lab._choices import Watchlist, cards_in
from tablerules.lab._columns import Column, win_shares
from tablerules.lab._games import GameResults
from tablerules.lab._plan import CardTrial, Plan
from tablerules.lab._playing import is_compiled, play_games

_MOST_BY_NAME = 30
"""Among more, the cards of one rank are one kind. A card without a rank is still a kind of its own."""


@lru_cache(maxsize=8)
def card_choices(game: CompiledGame, players: int) -> tuple[CardTrial, bool]:
    """The moves in which players choose cards, and the kinds that they choose among, as random games show them.

    If some moves take cards from the table, as in buying from a market, only those count, and the flag is true. To
    play or discard a card that one was dealt is a choice of another sort.
    """
    from_table, from_anywhere = dict[str, set[int]](), dict[str, set[int]]()
    setup = game.program(players, False).setup
    for name, met in take_census(game, players, "random", 0.3).by_move.items():
        for position, move in met[:200] if met[0].move.offer.rule.chooses_cards else ():
            cards = set() if move.offer.rule.hidden else set(cards_in(move.offer.rule, move.values))
            for pile in (pile for pile in setup.piles if not cards.isdisjoint(position.v[pile])):
                found = from_table if setup.spots[pile].owner is None else from_anywhere
                found.setdefault(name, set()).update(position.v[pile])
    found = from_table or from_anywhere
    by_rank = len({face.name for face in setup.faces}) > _MOST_BY_NAME

    def kind(face: Face) -> str:
        return str(face.rank) if by_rank else face.name

    offered = frozenset(kind(setup.faces[card]) for cards in found.values() for card in cards)
    kinds = dict.fromkeys(map(kind, sorted(setup.faces, key=lambda face: face.order)))
    return CardTrial(Watchlist(tuple(kinds), tuple(sorted(found))), offered), bool(from_table)


def with_cards(plan: Plan, only: str | None = None) -> Plan:
    """The plan, set to measure every kind of card, or `only` one. The one is left unmeasured if it can't be."""
    game = plan.rulesets[0 if only is None else -1]
    trial, _ = card_choices(compiled(game), plan.players)
    slow = [name for name in plan.seats if not is_compiled(game, name)]
    if only is not None:
        trial = CardTrial(trial.watchlist._replace(cards=(only,)), frozenset([only]))
        return replace(plan, cards=trial) if trial.watchlist.takers and not slow else plan
    if not trial.watchlist.takers:
        hint = "it is for a game in which players buy, draft or play cards that they can see"
        raise UsageError(Fault(f"--cards has nothing to measure: nobody chooses a card in {game.name}", hint=hint))
    if slow:
        hint = "leave out --seats, or name `learned`, `random` or one of the ruleset's strategies"
        raise UsageError(Fault(f"--cards must bar a player from a card, which the bot `{slow[0]}` can't be", hint=hint))
    return replace(plan, cards=trial)


def card_columns(plan: Plan, index: int, games: GameResults, numbers: range) -> Iterator[tuple[str, Column]]:
    """The measures of each kind of card, from these games and from the same seeds with a seat barred from it."""
    assert plan.cards
    table = plan.rulesets[index], plan.seats, plan.rotate, plan.seeds(numbers), numbers.start
    (shares, unit), players = win_shares(games), plan.players
    for kind, seats in enumerate(games.chosen.T):
        chose = (seats[:, None] >> np.arange(players) & 1).astype(bool)
        lost, finished = np.zeros_like(games.moves), games.finished
        # For a seat that never chose it, the bar would change no game.
        for seat in np.flatnonzero(chose.any(axis=0)).tolist():
            barred = play_games(*table, watchlist=plan.cards.watchlist, bar=(seat, kind))
            lost, finished = lost + shares[:, seat] - win_shares(barred)[0][:, seat], finished & barred.finished
        yield f"card_{kind}_chosen_rate", Column(chose.sum(axis=1), games.finished, players)
        yield f"card_{kind}_win_rate", Column(shares, chose & games.finished[:, None], unit)
        yield f"card_{kind}_worth", Column(lost, finished, unit * players)
