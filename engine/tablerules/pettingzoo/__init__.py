"""Any ruleset as a PettingZoo environment, for reinforcement learning. It needs the extra `rl`.

Start at `env`. `_alphabet` fixes a game's actions, `_spelling` builds one move out of them, and `_environment` is the
`AECEnv` itself.
"""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tablerules._base.errors import Fault, UsageError
from tablerules._base.shell import install_command
from tablerules._compiler.loader.game import Game, load

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["env"]


def env(
    game: Game | str | Path,
    players: int | None = None,
    *,
    reward: str = "wins",
    max_steps: int = 100_000,
    render_mode: str | None = None,
) -> AECEnv[str, dict[str, Any], Any]:
    """An `AECEnv` of a game, or of whatever `tablerules.load` makes of a name. Its agents are `player_0` and so on.

    A move is made a part at a time, and each observation has an `action_mask`. `reward` is `wins`, for each agent's
    share of the win at the end, or `score`, for each change in its score. A game is truncated after `max_steps`
    steps. `render_mode` is `ansi` or `human`, for the log that everybody sees.
    """
    if not find_spec("pettingzoo"):
        hint = f"install it with {install_command('pettingzoo>=1.25')}"
        raise UsageError(Fault("`tablerules.pettingzoo` needs the extra `rl`", hint=hint))
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from tablerules.pettingzoo._environment import RulesetEnv

    game = game if isinstance(game, Game) else load(game)
    return OrderEnforcingWrapper(RulesetEnv(game, players, reward, max_steps, render_mode))
