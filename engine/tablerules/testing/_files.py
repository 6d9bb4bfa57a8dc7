"""The files under test, and building other games from them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tablerules._base.errors import Source, UsageError, fault
from tablerules._compiler.loader.game import Game, compiled
from tablerules._compiler.loader.recipe import Named, Recipe, SourceFinder, is_path, parsed, split
from tablerules._syntax.merge.layers import Layer
from tablerules._syntax.parse.files import read_source
from tablerules._syntax.parse.nodes import Scalar
from tablerules._syntax.registry import Registry


class FilesUnderTest(SourceFinder):
    """The ruleset files under test, which need not be in the `RulesetIndex` or even on disk.

    Any other file that a recipe needs comes from the index.
    """

    def __init__(self, sources: Sequence[Source], registry: Registry) -> None:
        super().__init__([source.name for source in sources], registry)
        self.registry = registry
        self.layers = [Layer.of(parsed(source)[0]) for source in sources]

    @classmethod
    def of(cls, game: Game) -> FilesUnderTest:
        return cls(compiled(game).recipe.sources, compiled(game).registry)

    def recipe(
        self, game: str | Scalar, variants: Iterable[str | Scalar], options: Mapping[str, Any] | None = None
    ) -> Recipe:
        """The game with just these variants, in this order, and what they need."""
        base = self._find("game", game)
        found: dict[str, Layer] = {}
        waiting = list(variants)
        for name in waiting:
            variant = self._find("variant", name, base.id)
            if found.setdefault(variant.id, variant) is variant:
                waiting += [need for need in variant.names("needs") if need.text not in found]
        layers = [base, *found.values()]
        self._faults.clear()
        layers += self._shared(base, self.layers)
        decks = self._decks(layers, {layer.id: layer for layer in self.layers if layer.kind == "deck"})
        self._stop_at_faults()
        return Recipe(tuple(layer.source for layer in (*layers, *decks)), dict(options or {}), self.registry.spec)

    def _find(self, kind: str, name: str | Scalar, game: str = "") -> Layer:
        id = name if isinstance(name, str) else name.text
        at_hand = next((layer for layer in self.layers if (layer.kind, layer.id) == (kind, id)), None)
        try:
            return at_hand or Layer.of(
                parsed((self.ruleset_index.variant(id, game) if game else self.ruleset_index.game(id)).source())[0]
            )
        except UsageError as error:
            if isinstance(name, str):
                raise
            raise fault(error.faults[0].message, name.place, error.faults[0].hint) from None


def lone_variant(name: Named, registry: Registry) -> FilesUnderTest | None:
    """The files of an `of: any` variant that is named only by its path, and so can't be loaded alone; or None."""
    if len(split(name)) > 1 or not is_path(name):
        return None
    files = FilesUnderTest([read_source(Path(name))], registry)
    return files if files.layers[0].suits_any else None
