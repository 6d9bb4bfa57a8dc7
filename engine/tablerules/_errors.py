"""Places in files, the faults found at them, and the exceptions that carry those to the user."""

from __future__ import annotations

import difflib
import errno
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

_USUALLY_MEANS = {
    **dict.fromkeys(("my", "mine", "i", "you", "your", "player"), "me"),
    **dict.fromkeys(("size", "length", "number_of"), "len"),
    **dict.fromkeys(("when", "condition"), "if"),
    **{word + ending: word[0] for word in ("ace", "jack", "queen", "king") for ending in ("", "s")},
    **{"joker": "jk", "jokers": "jk", "total": "sum", "last": "top", "description": "about", "steps": "do"},
}
"""Words that people write for ours, which are spelt nothing like them."""


@dataclass(frozen=True)
class Source:
    """A ruleset's text, with line ends made `\\n`, and the name that messages call it by."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True)
class Place:
    """A position in a source. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The source line, with a caret under this place."""
        if not 0 < self.line <= len(self.source.lines):
            return ""
        line, at = self.source.lines[self.line - 1].replace("\t", " "), self.column - 1
        if len(line) > 160:
            start = max(0, at - 80)
            line, at = line[start : start + 160], at - start
        indent = sum(_width(char) for char in printable(line[:at]))
        return f"    {printable(line).rstrip()}\n    {' ' * indent}^"


@dataclass(frozen=True)
class Fault:
    """One thing wrong with a ruleset. `also` is a second place that has a part in it, as in a conflict."""

    message: str
    place: Place | None = None
    hint: str = ""
    also: Place | None = None
    warning: bool = False

    def __str__(self) -> str:
        head = (f"{self.place}: " if self.place else "") + ("warning: " if self.warning else "") + self.message
        lines = [printable(head), self.place.excerpt() if self.place else ""]
        if self.also:
            lines += [printable(f"{self.also}: this is the other place"), self.also.excerpt()]
        if self.hint:
            lines.append("  hint: " + "\n        ".join(printable(line) for line in self.hint.split("\n")))
        return "\n".join(line for line in lines if line)

    def as_json(self) -> dict[str, Any]:
        return {
            **_place_json(self.place),
            "severity": "warning" if self.warning else "error",
            "message": self.message,
            "hint": self.hint,
            "also": _place_json(self.also) if self.also else None,
        }


class RulesetError(Exception):
    """A faulty ruleset, option, player count or script. `faults` holds everything that was found."""

    def __init__(self, *faults: Fault | str) -> None:
        super().__init__(*faults)
        self.faults = tuple(Fault(each) if isinstance(each, str) else each for each in faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class UsageError(RulesetError):
    """The files are sound, but what was asked for is not: an unknown game, option, bot or player count."""


class IllegalMove(Exception):
    """A refused move, with the reason in plain words. The state is as it was."""


class PlayFault(Exception):
    """A rule can't be carried out. Whoever ran the rule knows its place, and raises a `RulesetError`."""


def fault(message: str, place: Place | None = None, hint: str = "", also: Place | None = None) -> RulesetError:
    """An error with one fault, ready to raise."""
    return RulesetError(Fault(message, place, hint, also))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the nearest known word, or "" if none is near."""
    by_folded = {name.casefold(): name for name in sorted(known)}
    near = difflib.get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.65)
    # Short words with two letters swapped are too unlike for difflib.
    near = near or [name for name in by_folded if len(name) == len(word) and sorted(name) == sorted(word.casefold())]
    if (usual := _USUALLY_MEANS.get(word.casefold())) in by_folded:
        near = [usual]
    return f"did you mean `{by_folded[near[0]]}`?" if near else ""


def suggest(word: str, known: Iterable[str], kind: str) -> str:
    """The nearest known word, or else all of them: "the `kind` are a, b and c"."""
    names = list(known)
    if not names:
        return f"there are no {kind}"
    return did_you_mean(word, names) or f"the {kind} are {listed(names[:40])}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence has them: "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def command_line(*words: object) -> str:
    """A command as this system's shell wants it typed. Windows' cmd knows no single quotes."""
    if sys.platform != "win32":
        return " ".join(word if re.fullmatch(r"[\w+=:,./-]+", word) else shlex.quote(word) for word in map(str, words))
    return " ".join(word if re.fullmatch(r"[\w+=:./\\-]+", word) else f'"{word}"' for word in map(str, words))


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has gone. Windows calls that an invalid argument."""
    unnamed = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (unnamed and sys.platform == "win32")


def printable(text: str) -> str:
    """Text that is safe on a terminal: control characters are spelt out."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in "\u202a\u202b\u202d\u202e\u2066\u2067\u2068"
    )


def _width(char: str) -> int:
    return 0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1


def _place_json(place: Place | None) -> dict[str, Any]:
    if place is None:
        return {"file": None, "line": None, "column": None}
    return {"file": place.source.name, "line": place.line, "column": place.column}
