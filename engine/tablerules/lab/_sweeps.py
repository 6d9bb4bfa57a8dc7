"""A sweep: one game with each of several values of an option, for every seat or for one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tablerules._base.errors import Fault, UsageError
from tablerules._base.suggestions import suggest
from tablerules._base.value_types import plain_text
from tablerules._compiler.checker.scope import spelt
from tablerules._compiler.loader.game import Game, compiled
from tablerules.lab._plan import Plan, Sweep

_MOST_SWEPT = 50


def with_sweep(plan: Plan, written: str) -> Plan:
    """The plan, with its last game tried at each value. A game that is alone also stays, as the first."""
    named, _, listing = str(written).partition("=")
    values, last = _values(listing), plan.rulesets[-1]
    option, seat = _option(last, named.strip(), plan.players)
    rulesets, tried = list(plan.rulesets[:-1] or plan.rulesets), dict[Any, int]()
    for game in (_with(last, option, seat, value, plan.players) for value in values):
        compiled(game).program(plan.players, False)
        value = game.options[option]
        value = value[(seat or 1) - 1] if isinstance(value, tuple) else value
        if value in tried:
            continue
        if len(plan.rulesets) == 1 and _options(game, plan.players) == _options(last, plan.players):
            tried[value] = 0
        else:
            tried[value] = len(rulesets)
            rulesets.append(game)
    points = sorted(tried.items()) if all(type(value) is int for value in tried) else tried.items()
    return replace(
        plan, rulesets=tuple(rulesets * (2 if len(rulesets) == 1 else 1)), sweep=Sweep(option, seat, tuple(points))
    )


def _values(listing: str) -> list[str]:
    values: list[object] = []
    for each in map(str.strip, listing.split(",")):
        if span := re.fullmatch(r"(-?[0-9]{1,18})\.\.(-?[0-9]{1,18})(?::([1-9][0-9]{0,17}))?", each):
            way = 1 if int(span[1]) <= int(span[2]) else -1
            values += range(int(span[1]), int(span[2]) + way, way * int(span[3] or 1))[: _MOST_SWEPT + 1]
        elif each:
            values.append(each)
    if not 0 < len(values) <= _MOST_SWEPT:
        hint = "write it as option=50,100,150, or as option=50..150:25 for steps of 25"
        raise UsageError(Fault(f"--sweep takes an option and from 1 to {_MOST_SWEPT} values", hint=hint))
    return list(map(str, values))


def _option(game: Game, named: str, players: int) -> tuple[str, int | None]:
    """The option as the ruleset spells it, and the seat, from 1, if one is named."""
    options = {spelt(name): option for name, option in compiled(game).model.options.items()}
    name, dot, seat = (named, "", "") if spelt(named) in options or "." not in named else named.rpartition(".")
    if (option := options.get(spelt(name))) is None:
        raise UsageError(Fault(f"there is no option `{name}`", hint=suggest(name, game.options, "options")))
    if dot and not option.per_player:
        hint = f"sweep it as {name}=..., or give it `per_player: true` in the ruleset"
        raise UsageError(Fault(f"the option `{name}` is the same for every seat", hint=hint))
    if dot and seat not in map(str, range(1, players + 1)):
        hint = f"seats count from 1, as in {name}.{players}=...; --players says how many there are"
        raise UsageError(Fault(f"there is no seat `{seat}` among {players} player{'s' * (players > 1)}", hint=hint))
    return option.name, int(seat) if dot else None


def _with(game: Game, option: str, seat: int | None, value: str, players: int) -> Game:
    if seat:
        seats = list(map(plain_text, game.options[option][:players]))
        value = ",".join([*seats[: seat - 1], value, *seats[seat:]])
    inside = compiled(game)
    others = {name: each for name, each in inside.recipe.options.items() if spelt(name) != spelt(option)}
    return Game(replace(inside.recipe, options=others | {option: value}), inside.registry)


def _options(game: Game, players: int) -> Sequence[object]:
    return [value[:players] if isinstance(value, tuple) else value for value in game.options.values()]
