"""Deciding whether a game can run natively, and compiling each function for it only once."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

from tablerules._compiler.ir import traversal
from tablerules._compiler.ir.primitives import PRIMITIVES
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.primitives import choices
from tablerules._runtime.primitives.program import Program
from tablerules._wasm.cross_check import warn_of
from tablerules._wasm.engine_choice import current_use, refusal
from tablerules._wasm.errors import Unsupported
from tablerules._wasm.invariants import Fields, invariants_of

if TYPE_CHECKING:
    from tablerules._wasm.executable import Executable


def obstacle(game: CompiledGame) -> str:
    """Why the game can't run natively, or an empty string if it can."""
    model = game.model
    formulas = [each for statement in traversal.in_play(model.program) for each in traversal.formulas_of(statement)]
    formulas += [each.body for each in traversal.routines_in([model.strategies, model.scores], set())]
    return obstacle_among({part.value for part in traversal.subexpressions(formulas) if part.op == "call"})


def obstacle_among(primitives: set[Callable[..., Any]]) -> str:
    """Why a game that calls these primitives can't run natively, or an empty string if it can."""
    if any(PRIMITIVES[each].opaque for each in primitives):
        return "it uses a plugin's phase, step or function"
    return "it has a choice of `arithmetic`" if choices.Sums in primitives else ""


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
    The slots are a list, or with `tracked` they are `TrackedSlots`.
    """
    if (use := current_use()) is None:
        return None
    if key not in program.executables:
        began = time.perf_counter()
        program.executables[key] = obstacle(game) or _executable_or_reason(program, *make(), classes, tracked)
        use.compiling += time.perf_counter() - began
    found: Executable | str = program.executables[key]
    if isinstance(found, str):
        if use.insisted_on:
            raise refusal(f"{game.name} can't run natively: {found}")
        return None
    if found.use.mismatch:
        use.mismatch = found.use.mismatch
        warn_of(use.mismatch)
    return None if use.mismatch or found.use.is_futile else found


def _executable_or_reason(
    program: Program, entry: Callable[..., Any], fields: Fields, classes: Iterable[type], tracked: bool
) -> Executable | str:
    """The compiled function, or words for the user on why it can't be compiled."""
    from tablerules._wasm.executable import Executable

    try:
        return Executable(invariants_of(program, fields, tracked), entry, classes)
    except Unsupported as error:
        return str(error)
    except RecursionError:
        return "its rules are nested too deeply"
