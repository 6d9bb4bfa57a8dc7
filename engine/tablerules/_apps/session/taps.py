"""Making a move by pointing at things: what may be pointed at next, and why something else may not."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tablerules._apps.session import menu
from tablerules._base.errors import IllegalMove
from tablerules._base.value_types import CARD, Type
from tablerules._runtime.primitives.parts import MovePart, PartialMove
from tablerules._runtime.state.position import Position

_LOOKED_INTO = 60
"""How many opening words are each followed up. Any more are a list to choose from."""


@dataclass(frozen=True)
class Way:
    """A move in the making: its `parts` so far, the `move` that they are if they are one, and what may follow."""

    parts: tuple[str, ...]
    move: str | None
    following: tuple[MovePart, ...]
    declines: bool = False
    """Whether it is the `pass` of an ask that needn't be answered."""


def ways(now: Position, seat: int, given: Sequence[str] = ()) -> list[Way]:
    """The partial moves that a seat can go on with.

    With parts `given`, it is the one that they lead to, if any. With none, there is one for each opening word, advanced
    past its fixed words, and one for the moves that begin otherwise.
    """
    if given:
        found = advance(now, seat, given)
        return [found] if found.move or found.following else []
    first = menu.progress(now, seat, ()).following
    words = [part for part in first if part.kind == "word" and not part.thing][:_LOOKED_INTO]
    rest = tuple(part for part in first if part not in words)
    declining = [offer.rule.opening for offer in now.site.offered(now.v, seat) if offer.declines] if first else []
    opened = [advance(now, seat, [word.text]) for word in words]
    return [replace(each, declines=each.parts in declining) for each in opened] + [Way((), None, rest)] * bool(rest)


def advance(now: Position, seat: int, given: Sequence[str]) -> Way:
    """The partial move that the `given` parts lead to. A word that must come next is no choice, so it is added."""
    parts = list(given)
    while _is_fixed(found := menu.progress(now, seat, parts)):
        parts.append(found.following[0].text)
    return Way(tuple(parts), found.move, found.following)


def _is_fixed(found: PartialMove) -> bool:
    only = found.following[0] if len(found.following) == 1 else None
    return found.move is None and only is not None and only.kind == "word" and not only.thing


def why_not(now: Position, seat: int, given: Sequence[str], text: str, is_card: bool) -> str:
    """Why this card, die or box can't come next. It tells only what typing the move would."""
    try:
        now.actor(seat)
    except IllegalMove as error:
        return str(error)
    groups = menu.groups(now, seat, most=0)
    rules = [offer.rule for offer in now.site.offered(now.v, seat) if text and offer.rule.types]
    fitting = [rule for rule in rules if any(_is_cards(each) for each in rule.types) == is_card]
    for rule in [] if given else fitting:
        if len(rule.types) == 1 and not (rule.space or rule.types[0].item):
            try:
                now.read(" ".join([*rule.opening, text]), seat)
            except IllegalMove as error:
                return str(error)
    begun = [each for each in groups if given and each.opening.split()[:1] == [given[0]]]
    told = " ".join(dict.fromkeys(each.about or f"You can play `{each.form}`." for each in (begun or groups)[:3]))
    return f"That can't {'go with what you have chosen' if given else 'be chosen now'}. {told}".strip()


def _is_cards(kind: Type) -> bool:
    return (kind.item or kind) == CARD
