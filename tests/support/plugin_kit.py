"""Small games and plugins, made where a test needs them."""

from pathlib import Path
from textwrap import dedent

import tablerules
from tablerules.plugin import Function, Phase, Step, hookimpl

GAME = """\
format: 1
game: trial
players: 2-4
options:
  stake: 5
  handicap: {default: 1, per_player: true}
table:
  stock: {pile: standard}
  shown: {pile: empty, seen_by: all}
  dice: {dice: 3d6}
  buyer: {start: none, holds: player}
  side-pot: 0
player:
  hand: {pile: empty}
  coins: {start: stake}
  secret: {start: 0, seen_by: owner, one_of: 0 to 9}
  sheet: {start: 0, keys: [low, high]}
rules:
  worth: me.coins + len(me.hand)
  doubled: stake * 2
phases:
  game:
    - shuffle: stock
    - deal: 3
      from: stock
      to: players.hand
    - run: main
    - ask: first(players)
      moves: {finish: {}}
  main:
    STEPS
score: me.coins
winner: highest
"""


class Plugin:
    """Supplies each value as `acme.NAME`, from the hook that suits it."""

    __name__ = "acme"

    def __init__(self, bots=None, observers=None, **values):
        self.values = {f"acme.{name}": value for name, value in values.items()}
        self.bots, self.observers = bots or {}, observers or {}

    def _of(self, kind):
        return {name: value for name, value in self.values.items() if isinstance(value, kind)}

    @hookimpl
    def tablerules_phases(self):
        return self._of(Phase)

    @hookimpl
    def tablerules_steps(self):
        return self._of(Step)

    @hookimpl
    def tablerules_functions(self):
        return self._of(Function)

    @hookimpl
    def tablerules_bots(self):
        return self.bots

    @hookimpl
    def tablerules_observers(self):
        return self.observers


def write(name, text):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text), "utf-8")
    return path


def ruleset(steps="- use: acme.it", more=""):
    return write("trial.yaml", GAME.replace("STEPS", steps.replace("\n", "\n    ")) + more)


def game_of(it, steps="- use: acme.it", more="", variants=(), **others):
    return tablerules.load(ruleset(steps, more), variants, plugins=[Plugin(it=it, **others)], installed_plugins=False)


def step(run):
    return type("Made", (Step,), {"run": lambda self, table: run(table)})()


def phase(things=None, **methods):
    return type("Made", (Phase,), {"things": things or {}, **{k: staticmethod(f) for k, f in methods.items()}})()


def texts(state, seat=None):
    return [str(move) for move in state.moves(seat)]


def said(state, seat=None):
    return [event.text for event in state.log(seat)]


def line_of(text):
    return next(n for n, line in enumerate(Path("trial.yaml").read_text("utf-8").splitlines(), 1) if text in line)


def load_text(text, folder, plugin):
    """Load a whole game, given all of its file but the first line, with a plugin."""
    (path := folder / "game.yaml").write_text("format: 1" + text, encoding="utf-8")
    return tablerules.load(path, plugins=[plugin])
