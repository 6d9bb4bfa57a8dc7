"""Running one decision of a searching bot in WebAssembly, or in Python where that can't be done, with the same result.

The native side has only the game's plain build and no log. So what the seat has inferred about hidden hands is worked
out here first and passed in, and the moves that come back are rebuilt for the caller's own build.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from tablerules import _wasm
from tablerules._ai.bots.cost_model import CostModel, cost_model_of
from tablerules._ai.bots.decision import Decision
from tablerules._ai.bots.monte_carlo import MonteCarloSearch
from tablerules._ai.bots.rollouts import Rollouts
from tablerules._base.randomness import Stream
from tablerules._base.value_types import with_flags
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.inference.hand_constraints import HandConstraints, HandPredicate, RequiredFace
from tablerules._runtime.inference.trail import Trail
from tablerules._runtime.model.slots import ROLLS, STACKS, Slots
from tablerules._runtime.primitives.moves import Offer
from tablerules._runtime.state.position import LegalMove, Position

if TYPE_CHECKING:
    from tablerules._wasm.executable import Executable

T = TypeVar("T", bound=tuple[Any, ...])


def decide(
    think: Callable[..., T], game: CompiledGame, strategy: str | None, now: Position, seat: int, rng: Random, *args: Any
) -> T:
    """Call `think(game, strategy, now, seat, rng, *args)`, which must give a tuple of numbers and moves.

    It may use the game only for the strategy's `cost_model`, and of the past only what the seat's samples go by.
    """
    if not isinstance(rng, Stream) or (executable := _executable(think, game, strategy, now, seat, args)) is None:
        return think(game, strategy, now, seat, rng, *args)
    for own, plain in zip(now.site.offers, now.program.plain().sites[now.site.number].offers, strict=True):
        executable.alias(own, plain)
    hands = {
        pile: hand._replace(
            predicates=tuple(HandPredicate(each.oldest, each.passes, None, 0, each.work) for each in hand.predicates)
        )
        for pile, hand in now.told(seat).items()
    }

    # A plugin's offers are made in play, and perhaps made again, so they go by name.
    offers = {offer.rule.name: offer for offer in now.site.offered(now.v, seat)} if now.site.question else {}

    def natively() -> tuple[Any, int]:
        found, state = executable(now.v, hands, seat, rng, args)
        return tuple(_in_own_build(each, now, offers) for each in found), state

    def in_python() -> tuple[Any, int]:
        found = think(game, strategy, now, seat, rng, *args)
        return tuple(_in_own_build(each, now, offers) for each in found), rng.state

    found, rng.state = _wasm.attempt(executable, natively, in_python, f"a bot's move in {game.name}")
    return found


def _executable(
    think: Any, game: CompiledGame, strategy: str | None, now: Position, seat: int, args: tuple[Any, ...]
) -> Executable | None:
    """`think` compiled for this game. None if Python is in use, the dice are scripted, or there is only one move."""
    if now.v[ROLLS] or now.v[STACKS] or not _wasm.is_in_use() or len(list(islice(now.legal(seat), 2))) < 2:
        return None
    program = now.program.plain()

    def make() -> tuple[Callable[..., Any], _wasm.Fields]:
        def entry(v: Slots, hands: dict[int, HandConstraints], seat: int, rng: Stream, args: tuple[Any, ...]) -> Any:
            now = Position(program, v, (), trail=Trail(v, hands={seat: hands}))
            return think(None, strategy, now, seat, rng, *args), rng.state

        if not strategy:
            return entry, {}
        model = cost_model_of(game, program.setup.players, strategy)
        return entry, {
            (CostModel, "program"): program,
            (Rollouts, "_program"): program,
            (Decision, "cost_model"): model,
            (MonteCarloSearch, "_cost_model"): model,
        }

    bots = [type(each) for each in args if _wasm.is_translated(type(each))]
    classes = (Stream, HandConstraints, RequiredFace, HandPredicate, LegalMove, *bots)
    return _wasm.executable_for(game, program, (think, strategy), make, classes)


def _in_own_build(move: Any, now: Position, by_name: dict[str, Offer]) -> Any:
    """A move that was found in either build, as the position's own build has it. Anything else is left as it is."""
    if not isinstance(move, LegalMove):
        return move
    offer, plain = by_name.get(move.offer.rule.name, move.offer), now.program.plain().sites[now.site.number].offers
    offer = now.site.offers[plain.index(offer)] if offer in plain else offer
    return LegalMove(now.v, move.seat, offer, tuple(map(with_flags, move.values, offer.rule.types)))
