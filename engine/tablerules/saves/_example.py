"""A recorded game, written as an example that `tablerules test` can run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from tablerules._base.value_types import plain_text
from tablerules._compiler.checker.scope import spelt
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.state.state import State
from tablerules.saves._format import Line

_PLAIN = re.compile(r"[A-Za-z]([\w +*/().=-]*[\w)])?", re.ASCII)
_NOT_TEXT = ("true", "false", "yes", "no", "on", "off", "null")


def example_yaml(table: Line, states: Sequence[State]) -> str:
    """The YAML of an example that replays a game, and expects its scores and winners.

    `table` has the example's keys that set the game up, and `states` the game at its start and after each move.
    """
    last = states[-1]
    moves = [
        f"{seat + 1}: {flow(text)}" if len(before.actors) > 1 else flow(text)
        for before, (seat, text) in zip(states, last.history, strict=False)
    ]
    expected = ["over" if last.over else "not over"]
    expected += [f"players[{seat}].score == {plain_text(score)}" for seat, score in enumerate(last.scores)]
    if last.over:
        expected += [f"len(winners) == {len(last.winners)}"]
        expected += [f"players[{seat}] in winners" for seat in last.winners]
    name = f"a saved game of {len(moves)} move{'s' * (len(moves) != 1)}, with seed {table['seed']}"
    return "\n".join(["examples:", *example_lines(name, table, moves, expected)]) + "\n"


def example_lines(key: str, table: Line, play: Sequence[str], expect: Sequence[str], width: int = 0) -> list[str]:
    """One example, indented to go under `examples:`. `key` and the items of `play` are YAML already.

    With a `width`, the moves are run together in lines no wider.
    """
    lines = [f"{name}: {flow(value)}" for name, value in table.items() if value or value == 0]
    lines += _run_together("play", play, width - 4) if width and play else _block("play", play)
    return [f"  {key}:", *(f"    {line}" for line in (*lines, *_block("expect", expect)))]


def options(game: Game) -> Line:
    """The options that were set for this game, as typed values even where the command line gave text."""
    given = {spelt(name) for name in compiled(game).recipe.options}
    return {
        name: (option.value[: option.given] or option.value[0]) if option.per_player else option.value
        for name, option in compiled(game).model.options.items()
        if spelt(name) in given
    }


def _block(key: str, items: Iterable[str]) -> list[str]:
    lines = [f"  - {item}" for item in items]
    return [f"{key}:", *lines] if lines else []


def _run_together(key: str, items: Sequence[str], width: int) -> list[str]:
    lines = [f"{key}: [{items[0]}"]
    for item in items[1:]:
        lines[-1:] = [f"{lines[-1]}, {item}"] if len(lines[-1] + item) + 3 <= width else [f"{lines[-1]},", f"  {item}"]
    return [*lines[:-1], f"{lines[-1]}]"]


def flow(value: Any) -> str:
    """A value as YAML in flow style."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(flow, value))}]"
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT:
        return value
    return json.dumps(value, ensure_ascii=not str(value).isprintable())
