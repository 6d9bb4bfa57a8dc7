"""The document model for generated text: a tree of paragraphs and lists. All is plain text, which renderers escape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from tablerules._compiler.english.inflection import capital, continuing, sentence

USUALLY = "Usually: "
"""What a sentence starts with if a house rule may have made it untrue."""
OVERRIDDEN = "This takes priority: "
"""What leads to a house rule's words. It must be true even if they leave the usual sentence standing."""


class Verbatim(str):
    """Text that a player types exactly as it is, such as a move's form."""


class Headword(str):
    """The name of what an item defines."""


@dataclass
class Item:
    """A paragraph, or an entry in a list. `house` has the titles of the house rules that shaped it."""

    words: list[str]
    house: tuple[str, ...] = ()
    items: list[Item] = field(default_factory=list)
    ordered: bool = False
    """Whether its own items happen in order."""
    closes: bool = False
    """Whether a sentence that ran on from it would seem to come under its opening words too."""
    yields_to: tuple[str, ...] = ()
    """The titles of the house rules and options that may make an exception to it, and are told elsewhere."""

    @property
    def is_plain(self) -> bool:
        """Whether it could run on from the sentence before it."""
        return bool(self.words) and not self.items and all(type(each) is str for each in self.words)

    @property
    def is_exception(self) -> bool:
        """Whether it gives a usual rule, and then what overrides that."""
        return self.words[0].startswith(USUALLY)

    @property
    def marks(self) -> tuple[tuple[str, ...], ...]:
        """All that is written in its margin. Only items with the same can be one paragraph."""
        return self.house, self.yields_to

    @property
    def is_choice(self) -> bool:
        """Whether it only leads to a list of moves."""
        return not self.ordered and len(self.items) > 1 and all(isinstance(e.words[0], Verbatim) for e in self.items)

    def walk(self) -> Iterator[Item]:
        yield self
        for item in self.items:
            yield from item.walk()

    def marked(self, titles: Iterable[str]) -> Item:
        """A copy marked with those of these house rules that nothing in it shows, such as one that removed a step."""
        shown = {title for item in self.walk() for title in item.house}
        return replace(self, house=(*self.house, *(title for title in titles if title not in shown)))

    def unmark(self, above: tuple[str, ...] = ()) -> None:
        """Leave each house rule's mark only on the outermost item that has it."""
        self.house = tuple(title for title in dict.fromkeys(self.house) if title not in (*above, *self.yields_to))
        self.yields_to = tuple(dict.fromkeys(self.yields_to))
        for item in self.items:
            item.unmark(above + self.house)


def flat(items: Iterable[Item]) -> str:
    """Items as running text, with `Verbatim` words in backticks."""
    lines = (each.words for item in items for each in item.walk() if each.words)
    return " ".join("".join(f"`{part}`" if isinstance(part, Verbatim) else part for part in line) for line in lines)


def with_lead_in(lead: str, items: list[Item], joint: str = ", ", ordered: bool = True) -> list[Item]:
    """Items introduced by a phrase such as "if you are wrong": in one sentence if it can be, or else as a list."""
    if not lead or not items:
        return items
    first, *rest = items[0].words
    if len(items) == 1 and isinstance(first, Verbatim):
        return [replace(items[0], words=[f"{capital(lead)}: ", first, *rest])]
    if (
        len(items) > 1
        or type(first) is not str
        or (". " in "".join([first, *rest]).partition(":")[0] and not items[0].items)
    ):
        return [Item([sentence(f"{lead}:")], items=items, ordered=ordered)]
    return [
        replace(
            items[0], words=[capital(lead) + joint + continuing(first), *rest], closes=joint == ": " or items[0].closes
        )
    ]


def run_on(items: list[Item]) -> list[Item]:
    """Join consecutive steps into paragraphs, where they hold no others and come from the same house rules."""
    found: list[Item] = []
    for item in items:
        item = replace(item, items=run_on(item.items) if item.ordered else [run_on([each])[0] for each in item.items])
        is_lone = item.ordered and len(item.items) == 1 and not item.closes
        if is_lone and item.items[0].is_plain and not any(item.items[0].marks):
            # One paragraph needs no list round it.
            first, *rest = item.items[0].words
            first = continuing(first) if item.words[-1].endswith(":") and type(item.words[-1]) is str else first
            item = replace(item, words=[*item.words, " ", first, *rest], items=[], closes=True)
        if (
            found
            and found[-1].is_plain
            and not found[-1].closes
            and item.is_plain
            and found[-1].marks == item.marks
            and not item.is_exception
        ):
            found[-1] = replace(item, words=[*found[-1].words, " ", *item.words])
        else:
            found.append(item)
    return found
