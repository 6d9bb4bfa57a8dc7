"""Having a bot think natively, where that is in use and can be done, and else in Python. The result is the same."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any, TypeVar

from tablerules import _wasm
from tablerules._ai.bots.cost_model import cost_model_of
from tablerules._base.randomness import Stream
from tablerules._base.value_types import FLAG, Type
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.inference.hand_constraints import HandConstraints, HandPredicate, RequiredFace
from tablerules._runtime.inference.trail import Trail
from tablerules._runtime.model.slots import ROLLS, STACKS, Slots
from tablerules._runtime.state.position import LegalMove, Position

T = TypeVar("T", bound=tuple[Any, ...])


def decide(
    think: Callable[..., T], game: CompiledGame, strategy: str | None, now: Position, seat: int, rng: Random, *args: Any
) -> T:
    """`think(game, strategy, now, seat, rng, *args)`, which gives a tuple of numbers and moves.

    It may use the game only for the strategy's `cost_model`, and of the past only what the seat's samples go by.
    """
    if (found := _natively(think, game, strategy, now, seat, rng, args)) is None:
        return think(game, strategy, now, seat, rng, *args)
    return found


def _natively(
    think: Any, game: CompiledGame, strategy: str | None, now: Position, seat: int, rng: Random, args: tuple[Any, ...]
) -> Any:
    if not isinstance(rng, Stream) or now.v[ROLLS] or now.v[STACKS] or not _wasm.is_in_use():
        return None
    if len(list(islice(now.legal(seat), 2))) < 2:
        return None
    program = now.program.plain()

    def make() -> tuple[Callable[..., Any], dict[str, Any]]:
        def entry(v: Slots, hands: dict[int, HandConstraints], seat: int, rng: Stream, args: tuple[Any, ...]) -> Any:
            now = Position(program, v, (), trail=Trail(v, hands={seat: hands}))
            return think(None, strategy, now, seat, rng, *args), rng.state

        cost_model = strategy and cost_model_of(game, program.setup.players, strategy)
        return entry, {"cost_model": cost_model, "_cost_model": cost_model} if cost_model else {}

    classes = (
        Stream,
        HandConstraints,
        RequiredFace,
        HandPredicate,
        LegalMove,
        *(type(each) for each in args if _wasm.is_bundled_bot(each)),
    )
    if (executable := _wasm.executable_for(game, program, (think, strategy), make, classes)) is None:
        return None
    for own, plain in zip(now.site.offers, program.sites[now.site.number].offers, strict=True):
        executable.alias(own, plain)
    hands = {
        pile: hand._replace(
            predicates=tuple(HandPredicate(each.oldest, each.passes, None, 0) for each in hand.predicates)
        )
        for pile, hand in now.told(seat).items()
    }
    if (result := _wasm.attempt(executable, now.v, hands, seat, rng, args)) is None:
        return None
    found, rng.state = result
    return tuple(_own(each, now) if isinstance(each, LegalMove) else each for each in found)


def _own(move: LegalMove, now: Position) -> LegalMove:
    """A move that was found natively, as it is in this build."""
    offer = now.site.offers[now.program.plain().sites[now.site.number].offers.index(move.offer)]
    return LegalMove(now.v, move.seat, offer, tuple(map(_with_flags, move.values, offer.rule.types)))


def _with_flags(value: Any, kind: Type) -> Any:
    if value is None or not kind.holds(FLAG):
        return value
    return tuple(_with_flags(each, kind.item) for each in value) if kind.item else bool(value)
