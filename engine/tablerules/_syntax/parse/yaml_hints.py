"""Explains YAML syntax errors in plain words, and says what to type instead."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tablerules._base.errors import Fault, Place, Source
from tablerules._syntax.parse.nodes import Node, Scalar

if TYPE_CHECKING:
    import yaml

_ODD_SPACE = "[\xa0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]"
# Prose may hold such spaces; the layout of a line may not.
_ODD_LAYOUT = re.compile(rf"[ -]*+(?:[\w./*(), -]++: *+)?({_ODD_SPACE})")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE = re.compile(
    r"(?P<lead> *+(?:- ++)*+)(?:(?P<key>\"[^\"]*\"|'[^']*'|[^\s'\"\[{#][^:#]*+):(?: ++|$))?(?P<value>.*)"
)
_QUOTED = re.compile(r"""(?:'(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+")""")
_NO_SPACE = re.compile(r"([\w./()-]++):(?=[^\s/])")
_ADDRESS = re.compile(r"\*/[^,\]}:]*")
# Looking for quotes in a line can take quadratic time, so a longer one gets only a general message.
_LONGEST_LINE = 2_500
_BLOCK_STYLE = "or drop the braces and give each key a line of its own"


def odd_characters(source: Source) -> list[Fault]:
    """A fault for each line with an invisible character that YAML would refuse or misread."""
    faults = []
    for number, line in enumerate(source.lines, 1):
        if found := _CONTROL.search(line):
            message = f"there is an invisible control character here (U+{ord(found[0]):04X})"
            faults.append(Fault(message, Place(source, number, found.start() + 1), "delete it"))
        elif not line.isascii() and (found := _ODD_LAYOUT.match(line)):
            faults.append(odd_space(found[1], Place(source, number, found.start(1) + 1)))
    return faults


def odd_space(char: str, place: Place) -> Fault:
    hint = "delete it and type a space; these often come with text copied from a web page"
    return Fault(f"this is {space_name(char)}, not an ordinary space", place, hint)


def space_name(char: str) -> str:
    return "a non-breaking space" if char == "\xa0" else f"a special character ({unicodedata.name(char, '?').lower()})"


def in_curly_quotes(text: str) -> bool:
    return len(text) > 1 and text[0] in "“‘„" and text[-1] in "”’“"


def tag(place: Place) -> Fault:
    """The fault for a value that starts with `!`, which YAML reads as a tag."""
    hint = "for the opposite of a condition write `not`, as in `not done`; put text that starts with `!` in quotes"
    return Fault("a value can't start with `!`", place, hint)


def cut_by_comment(end: Place) -> Fault:
    """The warning for a value that a `#` seems to have cut short by accident."""
    hint = "if it is part of the text, put the whole text in quotes; if it is a comment, put a space after the `#`"
    place = Place(end.source, end.line, end.column + 1)
    return Fault("`#` starts a comment, so the rest of this line is left out", place, hint, warning=True)


def missing_space(node: Node) -> Fault | None:
    """The fault for `key:value` written without its space, or None if the node is not like that."""
    found = _NO_SPACE.match(node.text) if isinstance(node, Scalar) and not node.quoted else None
    return _needs_space(found, node.place) if found else None


def no_colon(key: Scalar, previous: Node | None, brace: Place) -> Fault:
    """The fault for an entry between braces that is not `key: value`."""
    if found := _NO_SPACE.match(key.text):
        return _needs_space(found, key.place)
    if previous is not None:
        message = f"inside braces a comma ends the value, so `{key.text}` is cut off from what comes before"
        return Fault(message, key.place, f"put the whole value in quotes, {_BLOCK_STYLE}")
    value = brace.source.lines[brace.line - 1][brace.column - 1 :]
    if ": " in value:
        hint = f"add a colon and a value; put a name that holds a comma in quotes, {_BLOCK_STYLE}"
        return Fault(f"`{key.text}` has no value", key.place, hint)
    return Fault("text that starts with `{` needs quotes", brace, f"{_quote(value)}; a list goes in square brackets")


def explain(error: yaml.MarkedYAMLError, source: Source, text: str) -> tuple[Fault, str | None]:
    """Turn a PyYAML error into a fault. Also returns the text with the mistake patched, or None to stop parsing."""
    lines = text.split("\n")
    problem: Any = error.problem_mark or error.context_mark
    here = _place(source, problem)
    if lines[problem.line][problem.column : problem.column + 1] == "\t":
        count = sum("\t" in line for line in lines)
        hint = (
            "put a space after the dash"
            if "-" in lines[problem.line][: problem.column]
            else "use spaces, two for each level"
        )
        hint += f"; {count} lines of this file have tabs" if count > 1 else ""
        return Fault("there is a tab here", here, hint), None
    for number in _suspects(error, lines):
        if len(lines[number]) <= _LONGEST_LINE and (
            found := _recognise(error, Place(source, number + 1), lines[number])
        ):
            fault, patched = found
            if patched is None or patched == lines[number]:
                return fault, None
            return fault, "\n".join([*lines[:number], patched, *lines[number + 1 :]])
    return _general(error, source, text, here), None


def _place(source: Source, mark: Any) -> Place:
    return Place(source, mark.line + 1, mark.column + 1)


def _suspects(error: Any, lines: list[str]) -> list[int]:
    """The lines that may hold the cause, likeliest first: YAML often notices only further on."""
    noticed = (error.problem_mark or error.context_mark).line
    if error.context_mark and "block" not in error.context:
        return [error.context_mark.line, noticed]
    above = (number for number in range(noticed - 1, -1, -1) if lines[number].strip()[:1] not in ("", "#"))
    opened = [noticed, next(above, noticed)]
    # An unclosed quote swallows lines until the next quote, which then seems to be at fault.
    return [number for number in range(noticed) if _opens_quote(lines[number], lines[noticed], error)][-1:] + opened


def _opens_quote(line: str, noticed: str, error: Any) -> bool:
    value = _parts(line)["value"]
    before = noticed[: error.problem_mark.column].rstrip()
    return (
        value[:1] in ("'", '"')
        and not _QUOTED.match(value)
        and before.endswith(value[0])
        and before.count(value[0]) == 1
    )


def _parts(line: str) -> re.Match[str]:
    found = _LINE.match(line)
    assert found, "every part of the pattern is optional"
    return found


def _recognise(error: Any, start: Place, line: str) -> tuple[Fault, str | None] | None:
    """Match a line against known mistakes. Returns the fault, and the patched line if it can be patched."""
    parts = _parts(line)
    key, value, at = parts["key"], parts["value"], parts.start("value")
    place = Place(start.source, start.line, at + 1)
    if key and key[0] == "*":
        place = Place(start.source, start.line, parts.start("key") + 1)
        fault = Fault("an address that starts with `*` needs quotes", place, f'write "{key}":')
        return fault, line.replace("*", "_", 1)
    if not key and (found := _NO_SPACE.match(value)):
        return _needs_space(found, place), line[: at + found.end()] + " _"
    noticed = error.problem_mark.line + 1 == start.line
    if not noticed and not value.startswith(("'", '"')):
        return None
    if noticed and (address := _ADDRESS.match(line, error.problem_mark.column - 1)) and address.start() > at:
        place = Place(start.source, start.line, address.start() + 1)
        fault = Fault("an address that starts with `*` needs quotes", place, f'write "{address[0]}"')
        return fault, f"{line[: address.start()]}_{line[address.start() + 1 :]}"
    if value and (why := _why_unreadable(value, bool(key), str(error.problem))):
        message, hint, offset = why
        whole = _balanced(value) and not _QUOTED.sub("", value).startswith(("'", '"', "|", ">"))
        return Fault(message, Place(start.source, start.line, at + offset + 1), hint), line[
            :at
        ] + "_" if whole else None
    return None


def _why_unreadable(value: str, keyed: bool, problem: str) -> tuple[str, str, int] | None:
    """Why YAML can't read a value, if that is known: a message, a hint, and the offset to point at."""
    first = value[0]
    if first in "'\"":
        quoted = _QUOTED.match(value)
        if "escape" in problem:
            return "a backslash in double quotes starts a code", "use single quotes, or write `\\\\`", 0
        if not quoted:
            return "this quote is never closed", f"add a straight {first} at the end of the text", 0
        if value[quoted.end() :].strip()[:1] in ("", "#"):
            return None
        return "a value that starts with a quote must end at the matching quote", _quote(value), quoted.end()
    if first in "“‘„":
        return "curly quotes don't quote", 'use straight quotes (")', 0
    if first in "[{":
        return _why_bracketed(value) if _balanced(value) else None
    if first == "!":
        found = tag(Place(Source("", "")))
        return found.message, found.hint, 0
    if first in "*&%@`,]}" or (first in "|>" and not re.fullmatch(r".[-+1-9]{0,2}( +#.*)?", value)):
        return f"a value that starts with `{first}` needs quotes", _quote(value), 0
    if keyed and value[:2] in ("- ", "-", "? ", "?"):
        return f"a value can't start with `{first} `", "start a list on the next line; put text in quotes", 0
    if keyed and (colon := re.search(r":( |$)", value.split(" #")[0])):
        hint = f"if it is part of the text, {_quote(value)}\nif it follows another key, give that key a line of its own"
        return "a second colon on one line is read as another key", hint, colon.start()
    return None


def _why_bracketed(value: str) -> tuple[str, str, int] | None:
    bare = _QUOTED.sub(lambda found: "_" * len(found[0]), value)
    if comma := re.search(r"[,\[{] *+,", bare):
        return "there is an extra comma here", "remove it, or put a value before it", comma.end() - 1
    if value[0] == "[":
        hint = f"if it is a list, put each item on its own line, after `- `\nif it is a formula, {_quote(value)}"
        return "this can't be read as a list in square brackets", hint, 0
    if not re.match(r"\{[^{}]*:", bare):
        return "text that starts with `{` needs quotes", _quote(value), 0
    if inner := re.search(r"[\w)][\[{]|[^\s:,\[{] [\[{]", bare):
        message = f"inside braces, a value that holds `{inner[0][-1]}` needs quotes"
        return message, f"put that value in quotes, {_BLOCK_STYLE}", inner.end() - 1
    hint = f"write `{{key: value, key: value}}`, with quotes round any value that holds a colon, {_BLOCK_STYLE}"
    return "what is in these braces can't be read", hint, 0


def _general(error: Any, source: Source, text: str, here: Place) -> Fault:
    context, problem = error.context or "", error.problem or ""
    opened = _place(source, error.context_mark) if error.context_mark else here
    if "flow" in context and (bracket := _open_bracket(text, error.problem_mark.index)):
        opened = _place(source, bracket.start_mark)
        stopped = here if here.line > opened.line + 1 else None
        pair = "[]" if bracket.id == "[" else "{}"
        hint = f"add the missing `{pair[1]}` or comma; put a value that holds brackets or a colon in quotes"
        return Fault(f"this `{pair[0]}` is not closed where it should be", opened, hint, stopped)
    if "simple key" in context:
        hint = "write `key: value`, or `- item` in a list; indent it further if it continues the line above"
        return Fault("this line has no colon", opened, hint)
    if "quoted" in context:
        return Fault("this quoted text can't be read", opened, "close the quote, and double any backslash")
    if "mapping values" in problem:
        hint = (
            "line it up with the keys beside it, and check that the line above has its colon; quote text with a colon"
        )
        return Fault("this key is indented under a line that already has a value", _line_start(here), hint)
    if "block" in context or "document start" in problem:
        hint = "keys that belong together start in the same column, and so does each `-` of a list"
        return Fault("this line doesn't line up with those above it", _line_start(here), hint)
    return Fault("this can't be read as YAML", here, "if it is text or a formula, put it in quotes")


def _open_bracket(text: str, end: int) -> Any:
    """The innermost bracket or brace that is still open at offset `end`, if any."""
    opened = []
    import yaml

    with suppress(yaml.YAMLError):
        for token in yaml.scan(text[:end], yaml.BaseLoader):
            if isinstance(token, yaml.FlowSequenceStartToken | yaml.FlowMappingStartToken):
                opened.append(token)
            elif isinstance(token, yaml.FlowSequenceEndToken | yaml.FlowMappingEndToken):
                del opened[-1:]
    return opened[-1] if opened else None


def _line_start(place: Place) -> Place:
    line = place.source.lines[place.line - 1]
    return Place(place.source, place.line, len(line) - len(line.lstrip(" ")) + 1)


def _needs_space(found: re.Match[str], start: Place) -> Fault:
    place = Place(start.source, start.line, start.column + found.end() - 1)
    return Fault("a colon needs a space after it", place, f"write `{found[1]}: {found.string[found.end() :][:60]}`")


def _balanced(value: str) -> bool:
    bare = _QUOTED.sub("", value)
    return bare.count("[") <= bare.count("]") and bare.count("{") <= bare.count("}")


def _quote(value: str) -> str:
    """The advice to quote a value, with the value as it should be written."""
    value = value.split("  #")[0].rstrip()
    if len(value) > 100:
        return "put the whole value in quotes"
    if '"' in value or "\\" in value:
        return "put it all in quotes: '" + value.replace("'", "''") + "'"
    return f'put it all in quotes: "{value}"'
