"""Makes the plugins' observers that were asked for by name, and keeps their failures from stopping the game."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tablerules._base.errors import Fault, UsageError
from tablerules._base.shell import is_closed_pipe
from tablerules._base.suggestions import suggest
from tablerules._compiler.loader.game import Game, compiled
from tablerules.plugin import Event, Observer


def observers(game: Game, names: Sequence[str], failed: Callable[[str], None]) -> list[Observer]:
    """Make the named observers, or raise `UsageError`.

    An observer only watches, so the game goes on without one that fails; `failed` is told whose fault it was.
    """
    made, registry = [], compiled(game).registry
    for name in names:
        provided = registry.find("observers", name)
        if provided is None:
            hint = suggest(name, registry.names("observers"), "observers")
            raise UsageError(Fault(f"there is no observer called `{name}`", hint=hint))
        made.append(_guarded(provided.value, f"The observer `{name}`, from the plugin {provided.plugin},", failed))
    return made


def _guarded(make: Callable[[], Observer], blame: str, failed: Callable[[str], None]) -> Observer:
    try:
        watching = [make()]
    except Exception as error:
        raise UsageError(f"{blame} can't be made: {error}") from error

    def observe(event: Event) -> None:
        try:
            for observer in watching:
                observer(event)
        except Exception as error:
            if is_closed_pipe(error):
                raise
            watching.clear()
            failed(f"{blame} failed and was stopped: {type(error).__name__}: {error}")

    return observe
