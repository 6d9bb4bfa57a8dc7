"""The second back end, which translates the engine's own Python, and a game's, to WebAssembly. It is the extra `fast`.

Nothing here is a rule of any game, or a second copy of a primitive. Whatever can't be done natively traps, and is then
done in Python, so no result depends on which ran.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from tablerules._base.errors import Fault, UsageError
from tablerules._compiler.ir import traversal
from tablerules._compiler.ir.primitives import PRIMITIVES
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.model import slots
from tablerules._runtime.primitives import choices
from tablerules._runtime.primitives.program import Program

if TYPE_CHECKING:
    from tablerules._wasm.executable import Executable

AUTO, PYTHON, NATIVE = ENGINES = ("auto", "python", "native")
BUNDLED_BOTS = ("tablerules_plugins.mcts",)
"""Other plugins' code stays in Python: translation keeps Python's meaning only for code that is tested both ways."""
HOW_TO_GET_IT = 'install tablerules with its extra `fast`: in a clone, pip install ".[fast]"'
_PATIENCE = 20


class Trapped(Exception):
    """The work must be done again in Python, which will give the right result or the right message."""


@dataclass
class NativeUse:
    """How many games or decisions ran natively, and how many of those were done again."""

    ran: int = 0
    replayed: int = 0
    compiling: float = 0
    """Seconds."""
    insisted_on: bool = False

    def add(self, other: NativeUse) -> None:
        self.ran, self.replayed = self.ran + other.ran, self.replayed + other.replayed
        self.compiling += other.compiling

    @property
    def engine(self) -> str:
        return NATIVE if self.ran else PYTHON

    @property
    def is_futile(self) -> bool:
        return self.replayed > _PATIENCE + 0.9 * self.ran


_in_use: ContextVar[NativeUse | None] = ContextVar("in_use", default=None)


@contextmanager
def running(engine: str) -> Iterator[NativeUse]:
    """Within this, games and bots run on that engine. `auto` is native wherever it can be."""
    if engine == NATIVE and not is_installed():
        raise UsageError(Fault("the native engine is not installed", hint=HOW_TO_GET_IT))
    use = NativeUse(insisted_on=engine == NATIVE)
    token = _in_use.set(use if engine != PYTHON and is_installed() else None)
    try:
        yield use
    finally:
        _in_use.reset(token)


def is_in_use() -> bool:
    return _in_use.get() is not None


def is_bundled_bot(thing: object) -> bool:
    return type(thing).__module__ in BUNDLED_BOTS


def is_installed() -> bool:
    return find_spec("wasmtime") is not None


def note(executable: Executable, ran: int, replayed: int) -> None:
    for use in filter(None, (_in_use.get(), executable.use)):
        use.add(NativeUse(ran, replayed))


def attempt(executable: Executable, *args: Any) -> Any:
    """One call, counted. None if it trapped, and Python must do the work."""
    try:
        found = executable(*args)
    except Trapped:
        found = None
    note(executable, 1, found is None)
    return found


def obstacle(game: CompiledGame) -> str:
    """Why the game can't run natively, if it can't."""
    model = game.model
    formulas = [each for statement in traversal.in_play(model.program) for each in traversal.formulas_of(statement)]
    formulas += [each.body for each in traversal.routines_in([model.strategies, model.scores], set())]
    called = {part.value for part in traversal.subexpressions(formulas) if part.op == "call"}
    if any(PRIMITIVES[each].opaque for each in called):
        return "it uses a plugin's phase, step or function"
    return "it has a choice of `arithmetic`" if choices.Sums in called else ""


def executable_for(
    game: CompiledGame,
    program: Program,
    key: Hashable,
    make: Callable[[], tuple[Callable[..., Any], dict[str, Any]]],
    classes: Iterable[type] = (),
    watched: bool = False,
) -> Executable | None:
    """The plain build and a function that uses it, compiled once for each key; or None if Python is to do the work.

    `make` gives the function, and the attributes that have only one value in it. `classes` may be in its arguments.
    The slots are a list, unless they are `watched`.
    """
    if (use := _in_use.get()) is None:
        return None
    if key not in program.machines:
        began = time.perf_counter()
        program.machines[key] = obstacle(game) or _compiled(program, *make(), classes, watched)
        use.compiling += time.perf_counter() - began
    found: Executable | str = program.machines[key]
    if isinstance(found, str) and use.insisted_on:
        raise refusal(f"{game.name} can't run natively: {found}")
    return None if isinstance(found, str) or found.use.is_futile else found


def refusal(reason: str) -> UsageError:
    return UsageError(Fault(reason, hint="leave out --engine, and Python will do that part"))


def _compiled(
    program: Program, entry: Any, attributes: dict[str, Any], classes: Iterable[type], watched: bool
) -> Executable | str:
    """Or else the reason why not."""
    from tablerules._wasm.builder import Invariants
    from tablerules._wasm.executable import Executable
    from tablerules._wasm.wat import Unsupported

    fixed = {slots.SETUP: program.setup, slots.EVENTS: None, slots.COUNTS: None, slots.ROLLS: (), slots.STACKS: ()}
    lines = [line for each in program.strategies.values() for line in each]
    common = {"program": program, "_program": program, "past": None, "_observers": ()}
    for records, names in (
        (program.rules, ("space", "sameness", "hidden", "sifts", "chooses_cards")),
        (program.sites, ("question", "answers", "mode", "lists_all")),
        (lines, ("guesses",)),
    ):
        for name in names:
            if len(values := {getattr(each, name) for each in records}) == 1:
                common[name] = values.pop()
    try:
        return Executable(
            Invariants(None if watched else len(program.setup.initial), fixed, common | attributes), entry, classes
        )
    except Unsupported as error:
        return str(error)
    except RecursionError:
        return "its rules are nested too deeply"
