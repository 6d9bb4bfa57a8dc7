"""Getting to know a game before learning it: its terms, its costs, its length, and what its results are worth.

All of it comes from trial games with fixed seeds, and so is the same for any effort and seed of training.
"""

from __future__ import annotations

from array import array
from concurrent.futures import Executor

import numpy as np

from tablerules._ai.learning.costs import Costs
from tablerules._ai.learning.games import GameRunner
from tablerules._ai.learning.horizons import dealt_piles
from tablerules._ai.learning.matches import Referee
from tablerules._ai.learning.player import BaseStrategy, Network
from tablerules._ai.learning.policy import features_for, terms_for
from tablerules._ai.learning.self_play import DEALS, PLAYED, WON, Rules, Schedule
from tablerules._ai.learning.survey import surveyed
from tablerules._ai.learning.utility import Utility
from tablerules._base.network import UNITS
from tablerules._compiler.loader.compiled import CompiledGame

_TRIAL_WORK = 100_000
_FEWEST_GAMES, _MOST_GAMES = 12, 2_000
_LONGEST_GAME = 3_000
_LONGEST_DEAL, _LONGEST_AT_RANDOM = 150, 60
"""In moves. With longer deals than these, rollouts stop at the end of the turn."""


class Trials:
    """What is known of a game from playing it by its strategy, `base`, whose moves each cost `price` steps.

    Rollouts go `to_the_deal` where there are cards or secrets, which a critic judges badly, if deals are short enough.
    """

    def __init__(
        self, game: CompiledGame, players: int, base: BaseStrategy | None, price: float, threads: Executor, jobs: int
    ) -> None:
        program, terms = game.program(players, False), terms_for(game, players)
        self.players, self.has_strategy, setup = players, base is not None, program.setup
        survey = surveyed(game, players, base, price, terms)
        self.chosen = tuple(survey.chosen)
        self.features = features_for(game, players, self.chosen)
        rules = Rules(program, self.features, base, terms.merit, survey.has_standings, dealt_piles(setup))
        is_native, cells = not _uses_a_third_party(game), len(self.features.labels)
        self.runner = GameRunner(game, rules, self.chosen, threads, jobs if is_native else 1)
        self.costs = Costs.of(price, cells, survey.term_steps, is_native)
        self.blank = Network(array("d", bytes(16 * UNITS * (cells + 1))), list(range(1, cells + 1)), 1 << 10, 1 << 30)
        """A network that gives every move the same score, and has a column for every cell."""
        parts, games, work = [], 0, 0.0
        while games < _FEWEST_GAMES or (work < _TRIAL_WORK and games < _MOST_GAMES):
            numbers = range(games, max(_FEWEST_GAMES, 2 * games))
            played = self.runner.play(self.blank, Schedule("trial", [0], 1, False, _LONGEST_GAME), numbers)
            parts.append(played.rows)
            games, work = numbers.stop, work + self.costs.of_games(played)
        rows = np.concatenate(parts)
        ended = rows[rows[:, WON] >= 0, PLAYED]
        longest = max(4 * np.median(ended), 1.5 * np.quantile(ended, 0.9)) if len(ended) else _LONGEST_GAME / 3
        self.most_moves = int(np.clip(longest, 200, 2 * _LONGEST_GAME))
        self.game_length = float(rows[:, PLAYED].clip(max=self.most_moves).mean())
        self.deal_length = float(rows[:, PLAYED].sum() / (rows[:, DEALS] + 1).sum())
        has_secrets = bool(setup.faces) or not all(each.sight.public for each in setup.things)
        self.to_the_deal = has_secrets and self.deal_length < (_LONGEST_DEAL if base else _LONGEST_AT_RANDOM)
        self.utility = Utility(setup, rows, survey.has_standings)
        self.referee = Referee(self.runner, self.utility, self.costs, players, self.most_moves, terms.highest_wins)


def _uses_a_third_party(game: CompiledGame) -> bool:
    """Whether play calls a plugin that is not bundled, and so goes at Python's pace, and on one thread."""
    bundled = {each.name for each in game.registry.plugins if each.bundled}
    found = (game.registry.find(kind, name) for kind, name in game.supplied if kind in ("phases", "steps", "functions"))
    return any(each is not None and each.plugin not in bundled for each in found)
