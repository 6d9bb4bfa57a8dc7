"""Keeps long formulas off a sheet: each gives way to a few words on what it depends on, and the number of a note."""

from __future__ import annotations

from collections.abc import Callable

from tablerules._base.text import listed
from tablerules._base.value_types import CARD, FLAG, NUMBER, PLAYER
from tablerules._compiler.english.clauses import ClauseWriter
from tablerules._compiler.english.inflection import plural
from tablerules._compiler.english.meanings import Meaning, Meanings
from tablerules._compiler.english.plainness import is_readable

_MOST_INPUTS = 4


class AbridgingWriter(ClauseWriter):
    """Writes as a `ClauseWriter` does, except for values and conditions that nobody could follow.

    Those are numbered in `notes`, for whoever shows the text to explain by worked cases.
    """

    def __init__(self, meanings: Meanings, notes: dict[Meaning, int]) -> None:
        super().__init__(meanings)
        self.notes, self._is_inside = notes, False

    def can_tell(self, meaning: Meaning, holds: bool = True) -> bool:
        """Whether a value or a condition is readable. A list of conditions is as readable as each of them."""
        in_full = ClauseWriter(self.meanings)
        if meaning.kind == "logic" and all(each.kind != "logic" for each in meaning.args):
            return all(is_readable(in_full.clause(each, holds)) for each in meaning.args)
        return is_readable(in_full.clause(meaning, holds) if meaning.type == FLAG else in_full.noun(meaning))

    def abridged(self, meaning: Meaning, holds: bool = True) -> str:
        """The few words that stand for a value or a condition, with the number of its note."""
        if meaning.type == FLAG:
            return f"a test{self._inputs(meaning, 'of')} {self._note(meaning)} is{' not' * (not holds)} passed"
        kind = {NUMBER: "an amount", CARD: "a card", PLAYER: "a player"}.get(meaning.type, "a value")
        kind = f"some {plural(self.unit(meaning))}" if meaning.type.item else kind
        return f"{kind} worked out{self._inputs(meaning, 'from')} {self._note(meaning)}"

    def noun(self, meaning: Meaning) -> str:
        if not self._is_inside and meaning.type == FLAG and meaning.kind not in ("literal", "said"):
            return f"1 if {self.clause(meaning)} (otherwise 0)"
        if self._is_inside or self.can_tell(meaning):
            return self._in_full(lambda: ClauseWriter.noun(self, meaning))
        return self.abridged(meaning)

    def clause(self, test: Meaning, holds: bool = True) -> str:
        if self._is_inside or self.can_tell(test, holds):
            return self._in_full(lambda: ClauseWriter.clause(self, test, holds))
        if test.type != FLAG or (test.kind == "logic" and all(each.kind != "logic" for each in test.args)):
            return super().clause(test, holds)  # Only its hard parts need be abridged.
        return self.abridged(test, holds)

    def _in_full(self, write: Callable[[], str]) -> str:
        before, self._is_inside = self._is_inside, True
        words = write()
        self._is_inside = before
        return words

    def _inputs(self, meaning: Meaning, joint: str) -> str:
        nouns = list(dict.fromkeys(ClauseWriter(self.meanings).noun(e) for e in inputs_of(self.meanings, meaning)))
        nouns = nouns if len(nouns) <= _MOST_INPUTS else [*nouns[: _MOST_INPUTS - 1], "more"]
        return f" {joint} {listed(nouns)}" * bool(nouns)

    def _note(self, meaning: Meaning) -> str:
        in_full = ClauseWriter(self.meanings)
        in_full.noun(meaning)
        # The worked cases need what the cards count as, but none of the formula's own terms.
        self.mentioned |= {each: None for each in in_full.mentioned if isinstance(each, str)}
        return f"(note {self.notes.setdefault(meaning, len(self.notes) + 1)})"


def inputs_of(meanings: Meanings, meaning: Meaning) -> list[Meaning]:
    """What a meaning reads, each once, and with a flag taken as a value and not as a condition."""
    found = {(each.kind, each.value, each.args): each for each in meanings.inputs(meaning)}
    return [Meaning(each.kind, each.value, each.args) if each.type == FLAG else each for each in found.values()]
