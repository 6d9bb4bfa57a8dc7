"""What a sheet says, apart from how it looks. All its text is plain: escaping is the renderings' job."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from tablerules._compiler.english.items import Item


@dataclass
class Grid:
    head: list[str]
    rows: list[list[str]]


Passage = Item | Grid


@dataclass
class Section:
    """Its items are paragraphs. One with no words is just a list."""

    title: str
    blocks: list[Passage]
    boxed: bool = False


@dataclass
class Sheet:
    title: str
    subtitle: str
    sections: list[Section]
    score_pad: Grid | None = None


def listing(items: Iterable[Item], ordered: bool = False) -> list[Passage]:
    """A bare list, or nothing if it would be empty."""
    found = list(items)
    return [Item([], items=found, ordered=ordered)] if found else []
