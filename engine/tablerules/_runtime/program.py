"""A compiled game for one number of players, and the loops that run it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import repeat
from random import Random
from typing import Any

from tablerules import _limits
from tablerules._errors import IllegalMove, Place, PlayFault, RulesetError, fault
from tablerules._runtime import strategies
from tablerules._runtime.answers import commit
from tablerules._runtime.moves import MoveRule, Offer, Site, Values, draw, pick
from tablerules._runtime.setup import Setup
from tablerules._runtime.slots import ACTORS, EVENTS, MOVES, RANDOMS, SITE, WORK, Slots

Block = Callable[[Slots], Any]
"""Runs a stretch of the game, and gives the next block, or None at an ask or at the end."""
Chooser = Callable[[Slots, Site, int], tuple[Offer, Values]]
FILE_NAME = "<ruleset>"


@dataclass(eq=False)
class Program:
    setup: Setup
    traced: bool
    blocks: dict[int, Block]
    start: int
    sites: Sequence[Site]
    rules: Sequence[MoveRule]
    scores: Callable[[Slots], Sequence[Any]]
    strategies: dict[str, Sequence[strategies.Line]]
    limits: dict[str, int]
    """The first slot of each limited move's count."""
    plain: Callable[[], Program]
    """The plain build of the same game."""

    def run(self, v: Slots, label: int | None) -> None:
        block = None if label is None else self.blocks[label]
        while block:
            block = block(v)

    def chooser(self, strategy: str, rng: Random) -> Chooser:
        if strategy not in self.strategies:
            return lambda v, site, seat: pick(v, site, seat, rng)
        lines = self.strategies[strategy]
        return lambda v, site, seat: strategies.choose(lines, v, self.sites, site, seat, rng)

    def play_out(
        self, v: Slots, label: int | None, bots: Sequence[Random | Chooser], race: Callable[[], Random], most: int
    ) -> None:
        """Let bots play from a block, or from an ask, in place, to the end or until `most` moves have been made.

        A seat that is given as a bare generator plays at random, from inside the compiled code where it can.
        """
        idle = v[RANDOMS]
        v[RANDOMS] = tuple([bot if isinstance(bot, Random) else None for bot in bots])
        block = None if label is None else self.blocks[label]
        while True:
            if block:
                for _ in repeat(None, 2_000):
                    block = block(v)
                    if block is None:
                        break
            if v[MOVES] >= most:
                v[RANDOMS] = idle
                while block:
                    block = block(v)
                return
            if block is None:
                if not (actors := v[ACTORS]):
                    v[RANDOMS] = idle
                    return
                site = self.sites[v[SITE]]
                seat = actors[0] if len(actors) == 1 or site.is_sealed(v) else actors[draw(race(), len(actors))]
                bot = bots[seat]
                v[WORK] = _limits.WORK
                if self.traced:
                    v[EVENTS] = []
                offer, values = pick(v, site, seat, bot) if isinstance(bot, Random) else bot(v, site, seat)
                label = commit(v, site, seat, offer, values)
                block = None if label is None else self.blocks[label]


_REASONS: dict[type[Exception], str] = {
    ZeroDivisionError: "this divides by zero",
    TypeError: "a value that this needs is `none`",
    RecursionError: "this is nested too deeply to work out",
    MemoryError: "this needs more memory than there is",
}


def explained(error: Exception, fallback: Place | None = None, hint: str = "") -> Exception:
    """An exception out of compiled code, as a fault at the line of the ruleset that was running."""
    place, frames = None, error.__traceback__
    while frames:
        if frames.tb_frame.f_code.co_filename == FILE_NAME:
            place = frames.tb_frame.f_globals["PLACES"][frames.tb_lineno - 1] or place
        frames = frames.tb_next
    if isinstance(error, PlayFault):
        return fault(str(error), place or fallback, hint)
    if place is None or isinstance(error, RulesetError | IllegalMove) or type(error) not in _REASONS:
        return error
    return fault(_REASONS[type(error)], place, hint)


@contextmanager
def faults_explained(fallback: Place | None = None, hint: str = "") -> Iterator[None]:
    try:
        yield
    except Exception as error:
        better = explained(error, fallback, hint)
        if better is error:
            raise
        raise better from error
