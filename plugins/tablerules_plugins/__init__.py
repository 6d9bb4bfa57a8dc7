"""The bundled plugins: the rulesets, the `roll_off` phase and the `mcts` bot.

They are registered through the public hooks, below, and use nothing that a third party can't: of the engine, they may
import only `tablerules.plugin` and what `tablerules` itself exports. `roll_off` is the shorter example to start with.
"""

from importlib.resources import files
from importlib.resources.abc import Traversable

from tablerules.plugin import BotMaker, Phase, hookimpl
from tablerules_plugins.mcts import Mcts
from tablerules_plugins.roll_off import RollOff


@hookimpl
def tablerules_rulesets() -> list[Traversable]:
    return [files("tablerules.rulesets")]


@hookimpl
def tablerules_phases() -> dict[str, Phase]:
    return {"roll_off": RollOff()}


@hookimpl
def tablerules_bots() -> dict[str, BotMaker]:
    return {"mcts": Mcts}
