"""The scenes that a device is to show, and what it says while others read theirs."""

from __future__ import annotations

from dataclasses import replace

from tablerules._apps.session import screens
from tablerules._apps.session.runner import Waiting
from tablerules._apps.session.scenes import SECONDS, Scene
from tablerules._apps.web.game_session import GameSession
from tablerules._base.text import listed


def status(game_session: GameSession, waiting: Waiting) -> str:
    """The status line, which says so if play stands still while somebody reads a scene."""
    runner = game_session.runner
    if game_session.awaited and waiting.job and not waiting.people:
        return f"Waiting for {listed(runner.names[seat] for seat in game_session.awaited)} to go on"
    return "Get ready…" if waiting.race == "next" else screens.status(runner)


def scenes_part(game_session: GameSession, mine: list[int], readers: list[int]) -> list[Scene]:
    """The scenes for a device that holds the seats `mine`, and may show what all the `readers` know.

    They are the small scenes of the last move, up to the one that is held, if any is. Everybody at a shared device
    looks at a held scene together, so it has only what all of its seats know.
    """
    return [replace(each, until=0, text=()) for each in _due(game_session, mine, readers)]


def _due(game_session: GameSession, mine: list[int], readers: list[int]) -> list[Scene]:
    made, holds = game_session.runner.made, game_session.holds
    hold, waiting = holds.first(mine), game_session.awaited
    # Those who only watch go on with the players. So does everybody before a race, which none may see early.
    follows = not mine or game_session.runner.waiting().race == "next"
    shown = hold or (holds.latest if waiting and follows else None)
    if shown is None:
        latest = game_session.scenes(readers, made) if game_session.forward else []
        timed = [replace(each, held=False, seconds=SECONDS[each.kind]) for each in latest]
        return [each for each, was in zip(timed, latest, strict=True) if not (mine and was.held)]
    scenes = game_session.scenes(mine or readers, shown.move)
    held = next(each for each in scenes if each.held and each.until == shown.until)
    held = replace(held, id=shown.id, waiting=() if hold else tuple(waiting))
    if shown.move < made or not game_session.forward:
        return [replace(held, beats=0)]
    return [*(each for each in scenes if each.until <= held.until and not each.held), held]
