"""Compiling each function for a game only once, or finding why it can't be."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

from tablerules._base import limits
from tablerules._base.value_types import Type
from tablerules._compiler.ir import traversal
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._compiler.loader.digest import content_digest
from tablerules._runtime.plugin_host.plugin_table import Use
from tablerules._runtime.primitives.choices import Selections
from tablerules._runtime.primitives.moves import AskSite, MoveRule, Offer, Placeholder
from tablerules._runtime.primitives.program import Program
from tablerules._runtime.primitives.ranges import NumberRange
from tablerules._wasm.cross_check import warn_of
from tablerules._wasm.engine_choice import current_use, loading_failure, refusal
from tablerules._wasm.errors import Unsupported
from tablerules._wasm.invariants import Fields, invariants_of, runs_natively

if TYPE_CHECKING:
    from tablerules._wasm.executable import Executable


_MADE_IN_PLAY = (Offer, MoveRule, Placeholder, Type, Selections, NumberRange)
"""The translated classes that a plugin's moves are made of."""


def executable_for(
    game: CompiledGame,
    program: Program,
    key: Hashable,
    make: Callable[[], tuple[Callable[..., Any], Fields]],
    classes: Iterable[type] = (),
    tracked: bool = False,
) -> Executable | None:
    """A function that uses a game's plain build, compiled once for each key; or None if Python is to do the work.

    `make` gives the function, and those fields of classes that have one value all through a run, which are folded as
    constants. `classes` are those that its arguments may hold.
    It is kept on the disk too, if the key is made of plain data, functions and translated objects.
    The slots are a list, or with `tracked` they are `TrackedSlots`.
    """
    if (use := current_use()) is None:
        return None
    if key not in program.executables:
        began = time.perf_counter()
        program.executables[key] = _executable_or_reason(game, program, key, *make(), classes, tracked)
        use.compiling += time.perf_counter() - began
    found: Executable | str = program.executables[key]
    if isinstance(found, str):
        if use.insisted_on:
            raise refusal(f"{game.name} can't run natively: {found}")
        return None
    if found.use.mismatch:
        use.mismatch = found.use.mismatch
        warn_of(use.mismatch)
    is_slower = found.use.is_futile or (found.use.calls_out_too_often and not use.insisted_on)
    return None if use.mismatch or is_slower else found


def _executable_or_reason(
    game: CompiledGame,
    program: Program,
    key: Hashable,
    entry: Callable[..., Any],
    fields: Fields,
    classes: Iterable[type],
    tracked: bool,
) -> Executable | str:
    """The compiled function, or words for the user on why it can't be compiled."""
    uses = _uses(game)
    if tracked and uses:
        return "a plugin's step or phase is solved in Python"
    if failure := loading_failure():
        return failure
    from tablerules._wasm.executable import Executable

    given = invariants_of(program, fields, tracked, [site.number for use, site in uses if site and runs_natively(use)])
    try:
        return Executable(given, entry, (*classes, *_MADE_IN_PLAY * given.has_proxies), _facts(game, program, key))
    except Unsupported as error:
        return str(error)
    except RecursionError:
        return "its rules are nested too deeply"


def _facts(game: CompiledGame, program: Program, key: Hashable) -> object:
    """What an executable is kept on the disk by; or None for a build made for one question, whose answer is kept."""
    from tablerules._wasm.inventory import Inventory

    is_usual, wanted = program is game.program(program.setup.players, False), Inventory(key)
    return (content_digest(game), wanted.digest, limits.MOVES, limits.WORK) if is_usual and wanted.is_whole else None


def _uses(game: CompiledGame) -> list[tuple[Use, AskSite | None]]:
    """Each place where a plugin's step is run, or its phase, which comes with the ask that it may wait at."""
    formulas = [
        each for statement in traversal.in_play(game.model.program) for each in traversal.formulas_of(statement)
    ]
    found = []
    for call in (part for part in traversal.subexpressions(formulas) if part.op == "call"):
        given = {type(each.value): each.value for each in call.args}
        if Use in given:
            found.append((given[Use], given.get(AskSite)))
    return found
