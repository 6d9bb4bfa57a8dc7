"""A game's files, and the order in which they apply."""

from __future__ import annotations

from dataclasses import dataclass, field

from tablerules._errors import Fault, RulesetError, Source, fault, listed
from tablerules._read import access
from tablerules._read.nodes import Map, Scalar


@dataclass(eq=False)
class Layer:
    """One file: the game, a variant or a deck."""

    kind: str
    id: str
    document: Map
    follows: set[Layer] = field(default_factory=set, repr=False)
    """The layers that it knowingly comes after: the game, and what it `needs` or comes `after`, at any remove."""

    @classmethod
    def of(cls, document: Map) -> Layer:
        for kind in ("game", "variant", "deck"):
            if kind in document:
                return cls(kind, access.text(document, kind), document)
        raise fault("this file is not a ruleset", document.place, "begin it with `game: NAME` or `variant: NAME`")

    @property
    def source(self) -> Source:
        return self.document.place.source

    @property
    def title(self) -> str:
        return access.text(self.document, "title", self.id)

    @property
    def about(self) -> str:
        return access.text(self.document, "about")

    @property
    def suits_any(self) -> bool:
        return access.is_word(self.document.get("of"), "any")

    def names(self, key: str) -> list[Scalar]:
        """The ids under `of`, `needs`, `after`, `excludes` or `requires`."""
        return access.words(self.document.get(key), f"each of `{key}`")

    def knows(self, other: Layer) -> bool:
        return other is self or other in self.follows


def in_order(game: Layer, variants: list[Layer]) -> list[Layer]:
    """The game and then its variants: by `needs` and `after`, then by id."""
    by_id = {variant.id: variant for variant in variants}
    if faults := [each for variant in variants for each in _misfits(variant, game, by_id)]:
        raise RulesetError(*faults)
    waiting = {
        variant: [name for name in variant.names("needs") + variant.names("after") if name.text in by_id]
        for variant in sorted(variants, key=lambda variant: variant.id)
    }
    ordered = [game]
    while waiting:
        ready = next((v for v, names in waiting.items() if all(by_id[n.text] in ordered for n in names)), None)
        if ready is None:
            places = [name.place for names in waiting.values() for name in names if by_id[name.text] in waiting]
            message = (
                f"{listed(f'`{v.id}`' for v in waiting)} can't be put in order: `needs` and `after` go in a circle"
            )
            raise fault(message, places[0], "take one of them out", places[-1] if len(places) > 1 else None)
        ready.follows = {game}
        for name in waiting.pop(ready):
            ready.follows |= {by_id[name.text], *by_id[name.text].follows}
        ordered.append(ready)
    return ordered


def _misfits(variant: Layer, game: Layer, present: dict[str, Layer]) -> list[Fault]:
    faults = [
        Fault(f"`{variant.id}` can't be played with `{name.text}`", name.place, also=present[name.text].document.place)
        for name in variant.names("excludes")
        if name.text in present
    ]
    games = variant.names("of")
    if not variant.suits_any and game.id not in [name.text for name in games]:
        message = f"`{variant.id}` is a variant of {listed(f'`{name.text}`' for name in games)}, not of `{game.id}`"
        place = games[0].place if games else variant.document.place
        faults.append(Fault(message, place, "`of` may also be a list of games, or `any`"))
    return faults
