"""Training a policy by approximate policy iteration, and the gate that it must pass to be used at all.

Each round plays some games with the network as it stands, which branch at their choices, and fits the network to how
the branches turned out. Those are played to the end of the deal, or else to the end of the turn and judged by a critic.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tablerules._ai.learning import costs, self_play
from tablerules._ai.learning.critic import Critic
from tablerules._ai.learning.games import Array, GameRecords, joined
from tablerules._ai.learning.player import Network
from tablerules._ai.learning.policy import Policy
from tablerules._ai.learning.regression import Regression, choices_in, gains
from tablerules._ai.learning.self_play import BRANCH, CHOICE, KIND, MERITS, TURN, Exploration, Schedule
from tablerules._ai.learning.trials import Trials
from tablerules._base import randomness
from tablerules._base.network import SCORE_ONE

_FOR_THE_GATE = 0.12
"""The part of the work that is kept for it."""
_FOR_A_ROUND = 0.03
"""The most of the work that one round should take."""
_FOR_THE_CRITIC = 0.2
"""The part in which a critic learns from the strategy's own games, which are cheap, before anything rests on it."""
_FIRST_CHOICES, _MOST_CHOICES = 1_500, 10_000
"""In a round."""
_BRANCHES = 4
_STRAYS_ONE_IN = 12
_RATE, _CRITIC_RATE = 2e-3, 3e-3
_REPLAYS = 3
_BUFFER_CELLS = 50_000_000
_CAUTIONS = (0.02, 0.05, 0.1, 0.2, 0.4)
_EVIDENCE = 1.0
"""The standard errors by which a network must lead the strategy to pass."""


class _Pace(NamedTuple):
    """How quickly the past is forgotten.

    Results that go stale are used while they are among the `fresh` part of all, and weights are averaged over so many
    `passes` through those. A critic has `decay` for its λ. It needs many whole games, so with one they branch at only
    one choice in `thinning`.
    """

    fresh: float
    passes: float
    decay: float
    thinning: int


_REFINING, _FROM_NOTHING = _Pace(0.5, 0.9, 0.5, 3), _Pace(0.3, 0.3, 0.85, 5)
"""With no strategy to start from, play changes a great deal, and a move may pay only much later."""


class Trainer:
    """One run of training, which may take `budget` units of work in all. It can be stopped between any two rounds."""

    def __init__(self, trials: Trials, budget: float, seed: int) -> None:
        self._trials, self._budget, self._seed = trials, budget, seed
        self._pace = _REFINING if trials.has_strategy else _FROM_NOTHING
        self._rng = np.random.default_rng(randomness.key(seed))
        self.work, self._games, self._choices = 0.0, 0, 0
        self._model: Regression | None = None
        self._critic: Critic | None = None
        self._columns: list[int] = []
        self._gains: list[Array] = []
        """For each round, what each of the `_CAUTIONS` would have gained on choices that were not yet learned from."""
        everyone = (1 << trials.players) - 1
        mixed = [table for seat in range(trials.players) for table in (everyone, 1 << seat)]
        self._tables = mixed if trials.to_the_deal and trials.has_strategy else [everyone]
        view, move = trials.features.view_size, len(trials.features.labels) - trials.features.view_size
        self._widths, self._most_tried = (view, move), _BRANCHES
        width = MERITS + trials.players + max(view, move)
        self._plan = Exploration(view, width, _BRANCHES, trials.to_the_deal, self_play.NO_SEATS, 5, self._thinning())
        self._last_round = (1, 0.0, 0)
        """Its games, its work and its choices, by which the next is sized."""

    def _thinning(self) -> int:
        """At one choice in how many to branch, so that one long game doesn't take more than a round's work."""
        trials = self._trials
        rollout = trials.costs.move * trials.deal_length / 2 if trials.to_the_deal else 3 * trials.costs.view
        return math.ceil(trials.game_length * _BRANCHES * rollout / (_FOR_A_ROUND * self._budget))

    @property
    def done(self) -> float:
        """How much of the training is over, from 0 to 1."""
        return min(1.0, self.work / ((1 - _FOR_THE_GATE) * self._budget))

    @property
    def has_learned(self) -> bool:
        """Whether the network has been fitted at all."""
        return bool(self._gains)

    def train(self, progress: Callable[[float], object]) -> None:
        """Train until the work is spent, unless the game turns out to have no choices."""
        self._begin()
        while self._model and self.done < 1:
            if self._critic and self._trials.has_strategy and self.done < _FOR_THE_CRITIC:
                self._teach_the_critic(self._critic, self._play([0], self._plan._replace(branches_one_in=0)))
            else:
                self._round(self._model)
            progress(self.done)

    def _play(self, tables: list[int], plan: Exploration, network: Network | None = None) -> GameRecords:
        """Play as many games as make a round: a small part of all the choices so far, and of all the work."""
        trials, (games, work, choices) = self._trials, self._last_round
        if work:
            wanted = np.clip(self._choices / 20, _FIRST_CHOICES, _MOST_CHOICES) / max(1, choices)
            games = max(1, int(games * min(4, wanted, _FOR_A_ROUND * self._budget / work)))
        schedule = Schedule(f"training {self._seed}", tables, 1, False, trials.most_moves, plan)
        played = trials.runner.play(network or self.network(), schedule, range(self._games, self._games + games))
        work, choices = trials.costs.of_games(played), int((played.heads[:, KIND] == CHOICE).sum())
        turns = int((played.heads[:, KIND] == TURN).sum())
        self._last_round = (games, work, choices if plan.branches_one_in else turns)
        self.work, self._games, self._choices = self.work + work, self._games + games, self._choices + choices
        return played

    def _begin(self) -> None:
        """Play some first games with every cell. Those that vary, and repeat no other, become the network's columns."""
        trials, parts = self._trials, list[GameRecords]()
        while self._choices < _FIRST_CHOICES and (self.done < 0.1 or not parts):
            parts.append(self._play(self._tables, self._plan, trials.blank))
        if not self._choices:
            return
        played, (view, move) = joined(parts), self._widths
        kinds = played.heads[:, KIND]
        of_view, of_move = (
            _useful(played.columns[kinds != BRANCH, :view]),
            _useful(played.columns[kinds == BRANCH, :move]),
        )
        if not len(of_move):  # Its moves can't be told apart, as with cards drawn blind.
            return
        columns = np.zeros(view + move, int)
        columns[[*of_view, *(view + of_move)]] = 1 + np.arange(len(of_view) + len(of_move))
        first = choices_in(played, self._widths, _BRANCHES, trials.utility, None)
        self._most_tried = most = int(first.tried.sum(axis=1).max())
        first = first.narrowed(of_view, of_move, most)
        self._columns, self._widths = columns.tolist(), (len(of_view), len(of_move))
        self._plan = self._plan._replace(
            view_columns=len(of_view),
            record_width=MERITS + trials.players + max(self._widths),
            strays_one_in=_STRAYS_ONE_IN,
            branches_one_in=max(self._plan.branches_one_in, 1 if trials.to_the_deal else self._pace.thinning),
        )
        model = Regression(first, _BUFFER_CELLS // (self._inputs + 3 * most), trials.to_the_deal, self._rng)
        if trials.to_the_deal:
            model.add(model.scaled(first))
        else:
            self._critic = Critic(played.columns[kinds == TURN][:, of_view], trials.players, trials.utility, self._rng)
        self._model = model

    @property
    def _inputs(self) -> int:
        return self._widths[0] + self._most_tried * self._widths[1]

    def _teach_the_critic(self, critic: Critic, played: GameRecords) -> None:
        self.work += costs.of_descent(
            critic.learn(played, _CRITIC_RATE * self._ease, self._pace.decay), self._widths[0], 2
        )

    @property
    def _ease(self) -> float:
        """What the learning rates have come down to."""
        return 1 - 0.85 * self.done

    def _round(self, model: Regression) -> None:
        trials, critic = self._trials, self._critic
        # Without a strategy, rollouts are random only until the network knows something.
        deep = self_play.ALL_SEATS if not trials.has_strategy and self.done > 0.3 else self_play.NO_SEATS
        played = self._play(self._tables, self._plan._replace(deep_seats=deep if trials.to_the_deal else 0))
        if critic:
            self._teach_the_critic(critic, played)
        new = model.scaled(choices_in(played, self._widths, self._most_tried, trials.utility, critic))
        if count := len(new.views):
            scores = model.scores(new)
            self._gains.append(np.array([gains(scores, new, caution).sum() for caution in _CAUTIONS] + [count]))
            model.add(new)
            # Results that rest on the critic, or on the network's own play, go stale.
            window = max(count, int(model.count * (self._pace.fresh if critic or deep else 1)))
            examples = model.fit(_REPLAYS * count, window, _RATE * self._ease, self._pace.passes)
            self.work += costs.of_descent(examples + count, self._inputs, self._most_tried)

    def network(self) -> Network:
        """The network as it stands, with the caution that did best in the later rounds."""
        assert self._model
        later = self._gains[len(self._gains) * 2 // 3 :]
        caution = _CAUTIONS[int(np.sum(later, axis=0)[:-1].argmax())] if later else _CAUTIONS[-1]
        return Network(self._model.weight_matrix(), self._columns, int(caution * SCORE_ONE), self._trials.most_moves)

    def gated(self) -> Policy:
        """The policy so far. It is used only if it leads the strategy in a match on seeds that training never used."""
        trials = self._trials
        network, is_better = self.network() if self._model else trials.blank, False
        if self.has_learned:
            work = _FOR_THE_GATE * self._budget * self.done
            match = trials.referee.match(network, f"gate {self._seed}", False, work, until_settled=True)
            is_better = match.evidence > _EVIDENCE
        steps = costs.STEPS_IN_A_UNIT * (trials.costs.view + trials.costs.move + 8 * trials.costs.candidate)
        return Policy(
            trials.players,
            trials.chosen,
            network.column_of_cell,
            [int(weight) for weight in network.weight_matrix],
            network.caution,
            network.patience,
            list(trials.runner.dropped),
            is_better,
            round(self._budget * self.done),
            round(steps if is_better else costs.STEPS_IN_A_UNIT * trials.costs.move),
            self._games,
            self._choices,
        )


def _useful(columns: Array) -> Array:
    """The indexes of the columns that vary, but for those that repeat an earlier one."""
    varying = np.flatnonzero(columns.min(axis=0) < columns.max(axis=0))
    first: dict[bytes, int] = {}
    for index, column in zip(varying, np.ascontiguousarray(columns[:, varying].T), strict=True):
        first.setdefault(column.tobytes(), int(index))
    return np.array(list(first.values()), int)
