"""The bundled plugins. They use the public hooks, and nothing that a third party can't."""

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
