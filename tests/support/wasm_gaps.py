"""What a linked WebAssembly module can reach but can't run, as messages that name the line."""

import inspect
from functools import cache

from tablerules._runtime.plugin_host.calls import Question
from tablerules._wasm.shapes import member_of
from tests.support.translated import is_excused, translated_modules

_INSTEAD = (
    "Write it with what docs/native.md lists. If it calls the engine's own code, put `__translated__ = True` in that "
    "module. If it is only for the log, put it under `if v[EVENTS] is not None`, with `v` annotated `Slots`. If native "
    "play never gets here, say why in a comment `# wasm: reason` on this line or the one above."
)


@cache
def _is_defined(name):
    classes = (each for module in translated_modules() for each in vars(module).values() if inspect.isclass(each))
    is_proxied = name in (*vars(Question), *Question.__annotations__)
    return name == "_replace" or is_proxied or any(member_of(each, name) for each in classes)


def gaps_in(linker):
    """Each as its file and a message."""
    missing = [(*place, f"the attribute `{name}`") for *place, name in linker.looked_up if not _is_defined(name)]
    for file, line, reason in sorted({*linker.gaps, *missing}):
        if not is_excused(file, line):
            yield file, f"{file}:{line}: {reason} can't be translated, so it would trap. {_INSTEAD}"


def lost_invariants(linker):
    """A field that shares its name with an invariant one is right, but makes all the code that reads either slower."""
    for name, cls in linker.ambiguous.items():
        file, line = inspect.getsourcefile(cls), inspect.getsourcelines(cls)[1]
        yield (
            file,
            f"{file}:{line}: {cls.__name__}.{name} has the name of an invariant field, which can then no longer be "
            "folded. Rename it, or list it with the invariants if it always has the same value.",
        )
