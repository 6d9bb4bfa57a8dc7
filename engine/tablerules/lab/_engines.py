"""Choosing the back end for a run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tablerules import _wasm
from tablerules._ai.bots import thinks_natively
from tablerules._base.errors import UsageError
from tablerules._base.folders import home
from tablerules._base.text import listed
from tablerules._compiler.loader.game import Game
from tablerules.lab._plan import Plan

_LONG = 5
"""Seconds."""


def on_engine(plan: Plan, engine: str) -> Plan:
    """The plan, set to run on this back end, once that has been checked."""
    check(engine, plan.rulesets, (*plan.seats, *plan.skill_seats))
    return replace(plan, engine=engine)


def check(engine: str, games: Sequence[Game], bots: Sequence[str]) -> None:
    """Refuse an unknown engine, or `native` if any of the bots can't run on it."""
    if engine not in _wasm.ENGINES:
        raise UsageError(f"`engine` must be {listed(_wasm.ENGINES, 'or')}, not {engine!r}")
    for reason in obstacles(games, bots) if engine == _wasm.NATIVE else ():
        raise _wasm.refusal(reason)


def obstacles(games: Sequence[Game], bots: Sequence[str]) -> Iterator[str]:
    """Each reason why these bots can't play these games natively."""
    for game in games:
        yield from (f"the bot `{name}` runs only in Python" for name in bots if not thinks_natively(game, name))


def advice(timing: Mapping[str, Any], engine: str) -> str:
    """After a long run that the extra would have shortened, how to get it. It is said once, and never again."""
    if engine != _wasm.AUTO or timing["seconds"] < _LONG or _wasm.is_installed():
        return ""
    with suppress(OSError):  # If there is nowhere to note that it was said, it is better unsaid.
        home().mkdir(parents=True, exist_ok=True)
        (home() / "told-of-fast").touch(exist_ok=False)
        return f"Games are played several times as fast natively. For that, {_wasm.HOW_TO_GET_IT}"
    return ""
