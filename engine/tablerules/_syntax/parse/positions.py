"""Finds a character of a scalar's text in the file, through YAML's quoting and folding."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tablerules._base.errors import Place

_BLANK = " \t\n"
_BLANK_ESCAPES = {"\\", "\\ ", "\\\t", "\\t", "\\n", "\\x20", "\\x09", "\\x0a", "\\u0020", "\\u0009", "\\u000a"}
_CHARACTER = {
    "'": re.compile(r"''|[^ \t]"),
    '"': re.compile(r"\\(?:x..|u....|U........|.|$)|[^ \t]"),
    "": re.compile(r"[^ \t]"),
}


def locate(start: Place, text: str, offset: int) -> Place:
    """Where `text[offset]` is, for a scalar written at `start`.

    Folding changes only blanks, so the nth visible character of the text is the nth one written.
    A blank, or the end of the text, is placed just after the visible character before it.
    """
    offset = max(0, min(offset, len(text)))
    on_blank = offset == len(text) or text[offset] in _BLANK
    wanted = sum(char not in _BLANK for char in text[:offset]) - on_blank
    if wanted >= 0:
        for count, (line, first, last) in enumerate(_visible(start)):
            if count == wanted:
                return Place(start.source, line, (last if on_blank else first) + 1)
    return start


def _visible(start: Place) -> Iterator[tuple[int, int, int]]:
    """The line and the span of each visible character from `start` on."""
    lines, first_line, column = start.source.lines, start.line, start.column - 1
    style = lines[first_line - 1][column : column + 1] if 0 < first_line <= len(lines) else ""
    if style in ("|", ">"):
        first_line, column = first_line + 1, 0
    elif style in ("'", '"'):
        column += 1
    pattern = _CHARACTER.get(style, _CHARACTER[""])
    for number in range(first_line, len(lines) + 1):
        for found in pattern.finditer(lines[number - 1], column):
            if style != '"' or not _is_blank_escape(found[0]):
                yield number, found.start(), found.end()
        column = 0


def _is_blank_escape(written: str) -> bool:
    return written[:2] + written[2:].lower() in _BLANK_ESCAPES
