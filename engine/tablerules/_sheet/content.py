"""What a sheet says, apart from how it looks. All its text is plain: escaping is the renderings' job."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tablerules._sheet.english import capital, continuing, sentence


class Typed(str):
    """Words that are typed exactly so."""


class Label(str):
    """The name of what an item defines."""


@dataclass
class Item:
    """A paragraph, or an entry in a list. `house` has the titles of the house rules that shaped it."""

    words: list[str]
    house: tuple[str, ...] = ()
    items: list[Item] = field(default_factory=list)
    ordered: bool = False
    """Whether its own items happen in order."""

    def marked(self, titles: Iterable[str]) -> Item:
        """Mark it with those of the house rules that nothing inside it shows, such as one that took a step out."""
        shown, pending = set[str](), [self]
        while pending:
            item = pending.pop()
            shown.update(item.house)
            pending += item.items
        return replace(self, house=(*self.house, *(title for title in titles if title not in shown)))

    def unmark(self, above: tuple[str, ...] = ()) -> None:
        """Leave each house rule's mark only on the outermost item that has it."""
        self.house = tuple(title for title in dict.fromkeys(self.house) if title not in above)
        for item in self.items:
            item.unmark(above + self.house)


@dataclass
class Table:
    head: list[str]
    rows: list[list[str]]


@dataclass
class Section:
    """Its items are paragraphs. One with no words is just a list."""

    title: str
    blocks: list[Item | Table]
    boxed: bool = False


@dataclass
class Sheet:
    title: str
    subtitle: str
    sections: list[Section]


def listing(items: Iterable[Item], ordered: bool = False) -> list[Item | Table]:
    """A bare list, or nothing if it would be empty."""
    found = list(items)
    return [Item([], items=found, ordered=ordered)] if found else []


def led(lead: str, items: list[Item], joint: str = ", ") -> Item:
    """Steps under the words that lead to them: in one sentence, if there is only one."""
    if len(items) != 1:
        return Item([sentence(f"{lead or 'in order'}:")], items=items, ordered=True) if items else Item([])
    first, *rest = items[0].words
    if not lead:
        return items[0]
    if isinstance(first, Label):
        return replace(items[0], words=[f"{capital(lead)}: ", first, *rest])
    return replace(items[0], words=[capital(lead) + joint + continuing(first), *rest])
