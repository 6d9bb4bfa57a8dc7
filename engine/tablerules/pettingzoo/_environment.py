"""The `AECEnv` of a ruleset: whose step it is, what each agent observes, and what it is paid."""

from __future__ import annotations

import operator
import secrets
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from tablerules._ai.bots.evaluation import win_share
from tablerules._ai.learning.cells import LARGEST
from tablerules._ai.learning.observation import ViewEncoder
from tablerules._base import randomness
from tablerules._base.errors import Fault, IllegalMove, UsageError
from tablerules._base.text import listed
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.primitives.moves import draw
from tablerules._runtime.state.position import EventHistory
from tablerules._runtime.state.state import Move, SeatWindow, position_of
from tablerules.pettingzoo._alphabet import ActionAlphabet
from tablerules.pettingzoo._spelling import MoveSpelling

_REWARDS = ("wins", "score")
_RENDER_MODES = ("ansi", "human")


class RulesetEnv(AECEnv[str, dict[str, Any], Any], EzPickle):
    """A game in which each step adds a part to a move. An agent stays selected until its move is whole.

    `action_names` has a name for each action, and `observation_names` for each cell of an observation.
    """

    def __init__(self, game: Game, players: int | None, reward: str, max_steps: int, render_mode: str | None) -> None:
        EzPickle.__init__(self, game, players, reward, max_steps, render_mode)
        if reward not in _REWARDS:
            raise UsageError(Fault(f"there is no reward called `{reward}`", hint="it is `wins` or `score`"))
        if render_mode not in (None, *_RENDER_MODES):
            raise UsageError(Fault(f"there is no render mode called `{render_mode}`", hint="it is `ansi` or `human`"))
        if operator.index(max_steps) < 1:
            raise UsageError(f"`max_steps` must be at least 1, not {max_steps}")
        self._game, self._reward, self._max_steps, self.render_mode = game, reward, max_steps, render_mode
        count = compiled(game).count(players)
        self._encoder, self._alphabet = ViewEncoder(compiled(game), count), ActionAlphabet(compiled(game), count)
        self._seeds = randomness.generator(secrets.randbits(60), "episodes")
        self.metadata = {"name": game.name, "render_modes": list(_RENDER_MODES), "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(count)]
        self.action_names = self._alphabet.names
        self.observation_names = (
            *self._encoder.labels,
            *(f"times chosen: {name}" for name in self.action_names),
            *(f"last chosen at: {name}" for name in self.action_names),
            "number so far",
        )
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    def _observation_space(self) -> spaces.Dict:
        cells = spaces.Box(-np.inf, np.inf, (len(self.observation_names),), np.float32)
        return spaces.Dict({"observation": cells, "action_mask": spaces.Box(0, 1, (len(self.action_names),), np.int8)})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game: with a seed, the one that `Game.start` gives for it, and without, the next of a series."""
        if seed is None:
            seed = self._seeds.getrandbits(60)
        else:
            self._seeds = randomness.generator(seed := operator.index(seed), "episodes")
        self._table = self._game.start(len(self.possible_agents), seed, log=self.render_mode is not None)
        self._races = randomness.generator(seed, "race")
        self._rendered: EventHistory | None = None
        self._scores, self._steps = self._table.scores, 0
        self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: Any) -> None:
        """Take an action; or make a whole move, given as a `Move` or as text. An illegal one changes nothing."""
        agent, spelling = self.agent_selection, self._spelling
        if spelling is None:
            self._was_dead_step(action)
            return
        move = action if isinstance(action, Move | str) else spelling.take(self._checked(action, spelling))
        if move is not None:
            self._table.play(move, spelling.seat)
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        self._steps += 1
        if move is not None or self._steps >= self._max_steps:
            self._go_on()

    def _checked(self, action: Any, spelling: MoveSpelling) -> int:
        if action is not None and (index := operator.index(action)) in spelling.allowed:
            return index
        allowed = listed(f"{each} (`{self.action_names[each]}`)" for each in spelling.allowed)
        raise IllegalMove(f"The action {action} is masked. {self.agent_selection} is allowed {allowed}.")

    def _go_on(self) -> None:
        """After a whole move or the last step: pay the rewards, and select the next agent or end the episode."""
        table, now, scores = self._table, position_of(self._table), self._table.scores
        for seat, agent in enumerate(self.agents):
            paid = win_share(table.winners, seat) if self._reward == "wins" else scores[seat] - self._scores[seat]
            self.rewards[agent] = float(paid)
        self._accumulate_rewards()
        self._scores, is_cut_off = scores, not table.over and self._steps >= self._max_steps
        self.terminations = dict.fromkeys(self.agents, table.over)
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        self._spelling: MoveSpelling | None = None
        seat = 0
        if not (table.over or is_cut_off):
            seat = table.actors[draw(self._races, len(table.actors)) if now.site.is_race(now.v) else 0]
            self._spelling = MoveSpelling(self._alphabet, now, seat)
        self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's view of the table and of its own unfinished move. Only the selected agent has any actions."""
        seat, spelling, actions = self.possible_agents.index(agent), self._spelling, len(self.action_names)
        own, mask = np.zeros(2 * actions + 1, np.float32), np.zeros(actions, np.int8)
        if spelling and spelling.seat == seat:
            mask[spelling.allowed] = 1
            for place, action in enumerate(spelling.taken, 1):
                own[action] += 1
                own[actions + action] = place
            own[-1] = min(spelling.number_so_far, LARGEST)
        with faults_explained():
            view = self._encoder.vector(position_of(self._table).v, seat)
        return {"observation": np.concatenate([view, own]), "action_mask": mask}

    def window(self) -> SeatWindow:
        """What one of this project's bots needs to choose a move for the selected agent."""
        return self._table.window(self.possible_agents.index(self.agent_selection))

    def render(self) -> str | None:
        """What everybody has seen happen since the last call: printed for `human`, and returned for `ansi`."""
        if self.render_mode is None:
            raise UsageError(Fault("there is nothing to render", hint='give `env` a `render_mode`, such as "ansi"'))
        now = position_of(self._table)
        lines = [event.text for event in now.events(now.readers(None), since=self._rendered)]
        self._rendered = now.past
        if self.render_mode == "ansi":
            return "\n".join(lines)
        for line in lines:
            print(line)
        return None

    def close(self) -> None:
        """There is nothing to release."""
