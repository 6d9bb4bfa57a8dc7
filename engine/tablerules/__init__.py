"""Card and dice games as data, with house rules that stack.

    game = tablerules.load("GAME", variants=["ours.yaml"])
    state = game.start(players=2, seed=7)
    while not state.over:
        state.play(next(state.moves(state.actors[0])))

Public are this module, `tablerules.plugin`, `tablerules.testing`, `tablerules.saves`, `tablerules.lab` and
`tablerules.pettingzoo`.
"""

TYPE_CHECKING = False  # Even `typing` takes a while to import.
if TYPE_CHECKING:
    from tablerules._ai.bots import bot
    from tablerules._base.errors import Fault, IllegalMove, RulesetError
    from tablerules._compiler.loader.game import Game, load
    from tablerules._runtime.state.state import Move, State

__all__ = ["Fault", "Game", "IllegalMove", "Move", "RulesetError", "State", "bot", "load"]

_HOMES = {
    "bot": "_ai.bots",
    **dict.fromkeys(("Fault", "IllegalMove", "RulesetError"), "_base.errors"),
    **dict.fromkeys(("Game", "load"), "_compiler.loader.game"),
    **dict.fromkeys(("Move", "State"), "_runtime.state.state"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """The engine is imported on first use, so that the program is ready for Ctrl-C before that."""
        from importlib import import_module

        if name in ("plugin", "pettingzoo"):
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value

    def __dir__():
        return sorted({*globals(), *__all__})
