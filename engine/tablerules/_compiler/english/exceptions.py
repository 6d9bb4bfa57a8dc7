"""States an author's sentence, as the usual rule if it must be, and marks text with the house rules behind it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from tablerules._base.text import listed
from tablerules._compiler.english.dependency_graph import Aspect
from tablerules._compiler.english.items import OVERRIDDEN, USUALLY, Item
from tablerules._compiler.english.prose import Cause, Prose, Said
from tablerules._syntax.parse.nodes import Map, Node


class ExceptionWriter(ABC):
    """Writes house rules as exceptions to the usual sentences. `players` is how many play, if that is known."""

    def __init__(self, prose: Prose, players: int | None) -> None:
        self.prose, self.graph, self.players = prose, prose.graph, players

    @abstractmethod
    def said(self, part: Map) -> Said:
        """The author's sentence to tell a part by. There is none if a made one is to take its place."""

    def stated(self, said: Said, house: tuple[str, ...] = (), instead: str = "") -> Item:
        """An author's sentence as an item. One that is overridden is the usual rule, followed by the exception.

        That is `instead` if it is given, or else in the house rules' own words.
        """
        yields_to = self.titles(said.touched)
        if not said.overridden:
            return Item([said.text], house, yields_to=yields_to)
        words = instead or self.exception(said.overridden)
        house += self.variants(said.overridden)
        return Item([f"{USUALLY}{said.text} {words}"], house, closes=True, yields_to=yields_to)

    @abstractmethod
    def words(self, cause: Cause) -> str:
        """An exception in its author's words, or else in a few plain made ones; or "" if there are neither."""

    def exception(self, causes: Sequence[Cause], lead: str = OVERRIDDEN) -> str:
        """What follows a usual rule: the words of all that override it, or for any with none, where to look."""
        told = " ".join(filter(None, map(self.words, causes)))
        wordless = listed(f"“{self.prose.title(each)}”" for each in causes if not self.words(each))
        see = f"{'See too' if told else 'But see'} {wordless}, at the top of the sheet." if wordless else ""
        return f"{lead * bool(told)}{told} {see}".strip()

    def variants(self, causes: Iterable[Cause]) -> tuple[str, ...]:
        """The titles of those that are variants, and not options."""
        return self.titles(each for each in causes if not isinstance(each, Map))

    def titles(self, causes: Iterable[Cause]) -> tuple[str, ...]:
        return tuple(map(self.prose.title, causes))

    def house(self, *parts: Aspect) -> tuple[str, ...]:
        """The titles of the variants that wrote or changed any of these."""
        return tuple(dict.fromkeys(layer.title for part in parts for layer in self.prose.changes.by(part)))

    def house_behind(self, *nodes: Node) -> tuple[str, ...]:
        """The titles of the variants that wrote or changed any rule that these nodes read."""
        return self.house(*(each for each in self.graph.read_by(*nodes) if each in self.graph.rules))
