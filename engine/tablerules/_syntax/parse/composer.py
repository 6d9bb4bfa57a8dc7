"""Composes YAML's events into a tree of nodes that know their source positions.

PyYAML parses; the values are made here, because its own would turn `no` into false, `3:2` into 182 and `010` into 8.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import yaml

from tablerules._base import limits
from tablerules._base.errors import Fault, Place, Source, fault
from tablerules._base.suggestions import did_you_mean
from tablerules._syntax.parse import yaml_hints
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq

_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", ""), None),
}
_INTEGER = re.compile(r"-?[0-9]+")
_COMMENT = re.compile(r"""('[^'\n]*'|"[^"\n]*")|(?<=\s)#.*""")
_COLON = re.compile(r"\s*:")
_CUT = re.compile(r" #[^\s#]")
_ITEM_MARK = re.compile(r"[\[\],{}\n]|:\s|\s#")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LEAD = re.compile(r"^([ \t-]*+)(.*)", re.MULTILINE)
_QUESTION = re.compile(r"(?<=[^\s\[{,:?-]) *+\?++")


class _Parser(yaml.BaseLoader):
    """PyYAML's event parser, made more lenient, and made to record where each scalar's own text starts.

    That is not where its event starts, if it has an anchor. An item of a list in square brackets may hold square
    brackets itself, which YAML would refuse. It also allows two things that YAML does and PyYAML doesn't: a tab between
    words, and a `?` in text between brackets.
    """

    scalar_mark: Any = None
    in_a_list: tuple[bool, ...] = ()
    """For each bracket or brace that is open, whether it is a bracket."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        spaced = (
            _LEAD.sub(lambda line: line[1] + line[2].replace("\t", " "), self.buffer) if "\t" in text else self.buffer
        )
        self.disguised = _QUESTION.sub(lambda found: found[0].replace("?", "¿"), spaced)

    def peek(self, index: int = 0) -> str:
        """A character of the disguised text. The scanner decides by this, but takes values from the real buffer."""
        return self.disguised[self.pointer + index]

    def fetch_flow_collection_start(self, TokenClass: Any) -> None:
        self.in_a_list = (*self.in_a_list[: self.flow_level], TokenClass is yaml.FlowSequenceStartToken)
        super().fetch_flow_collection_start(TokenClass)

    def scan_plain(self) -> Any:
        listed = self.flow_level > 0 and self.in_a_list[self.flow_level - 1]
        text = _item_with_brackets(self.buffer, self.pointer) if listed else ""
        if not text:
            return super().scan_plain()
        start = self.get_mark()
        self.forward(len(text))
        return yaml.ScalarToken(text, True, start, self.get_mark())

    def get_token(self) -> Any:
        token = super().get_token()
        if isinstance(token, yaml.ScalarToken):
            self.scalar_mark = token.start_mark
        return token


def _item_with_brackets(text: str, start: int) -> str:
    """The list item that starts here, if it is like `seats == [1, 2]` and ends on this line."""
    depth = 0
    for mark in _ITEM_MARK.finditer(text, start, start + limits.FORMULA_LENGTH + 1):
        if mark[0] in (",", "]") and not depth:
            return text[start : mark.start()].rstrip() if "[" in text[start : mark.start()] else ""
        if mark[0] not in ("[", "]", ","):
            break
        depth += (mark[0] == "[") - (mark[0] == "]")
    return ""


class Composer:
    """Builds nodes from the parser's events. It expands aliases and `<<`, enforces limits and collects faults."""

    def __init__(self, source: Source, text: str) -> None:
        self.source, self.text = source, text
        self.parser = _Parser(text)
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self.anchors: dict[str, Node] = {}
        self.nodes = self.characters = 0

    def document(self) -> Map:
        found: list[Node] = []
        while not isinstance(event := self.next(), yaml.StreamEndEvent):
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            node = self.node(self.next(), 1)
            if isinstance(node, Scalar) and not node.text:
                continue
            if found:
                hint = "a file holds one game, variant or deck: remove this line, or move the rest to its own file"
                raise fault("a second document starts here", self.place(event.start_mark), hint)
            found.append(node)
        hint = "a ruleset starts with the line `format: 1`, then `game: NAME` or `variant: NAME`"
        if not found:
            raise fault("this file is empty", Place(self.source), hint)
        if not isinstance(found[0], Map):
            raise fault("this file is not made of `key: value` lines", found[0].place, hint)
        return found[0]

    def next(self) -> Any:
        try:
            return self.parser.get_event()  # type: ignore[no-untyped-call]
        except (ValueError, OverflowError):
            place = Place(self.source, self.parser.line + 1, self.parser.column + 1)
            raise fault("this code is too large", place, "remove it, or type the character itself") from None

    def place(self, mark: Any) -> Place:
        return Place(self.source, mark.line + 1, mark.column + 1)

    def count(self, place: Place, characters: int = 0) -> None:
        """Count one more node against the limits on size, which also stop aliases from expanding without bound."""
        self.nodes += 1
        self.characters += characters
        hint = "each use of an alias (`*name`) counts in full; a formula such as `1 to 500` can replace a long list"
        if self.nodes > limits.NODES:
            raise fault(f"this file has too many keys and values: the limit is {limits.NODES:,}", place, hint)
        if self.characters > limits.FILE_BYTES:
            raise fault(f"this file has too much text: the limit is {limits.FILE_BYTES:,} characters", place, hint)

    def node(self, event: Any, depth: int) -> Node:
        place = self.place(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place, depth)
        self.count(place, len(getattr(event, "value", "")))
        if not isinstance(event, yaml.ScalarEvent):
            _refuse_too_deep(place, depth)
        if event.tag is not None:
            self.faults.append(yaml_hints.tag(place))
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self.sequence(event, place, depth)
        else:
            node = self.mapping(event, place, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def alias(self, name: str, place: Place, depth: int) -> Node:
        if name in self.anchors:
            return self.copy(self.anchors[name], place, depth)
        if len(self.faults) < limits.SYNTAX_FAULTS:
            hint = did_you_mean(name, self.anchors) or "if the `*` is part of the text, put the whole text in quotes"
            message = f"`*{name}` repeats the value marked `&{name}`, but no such value ends before here"
            self.faults.append(Fault(message, place, hint))
        return Scalar(name, f"*{name}", place)

    def copy(self, node: Node, place: Place, depth: int) -> Node:
        """A separate copy, as the merger changes nodes in place."""
        self.count(place, len(node.text) if isinstance(node, Scalar) else 0)
        if isinstance(node, Scalar):
            return replace(node)
        _refuse_too_deep(place, depth)
        if isinstance(node, Seq):
            return Seq([self.copy(item, place, depth + 1) for item in node.items], node.place)
        copied = Map({}, {}, node.place)
        for name, key in node.keys.items():
            self.count(place, len(name))
            copied.put(replace(key), self.copy(node[name], place, depth + 1))
        return copied

    def scalar(self, event: Any, place: Place) -> Scalar:
        text = event.value
        if text or event.style:
            place = self.place(self.parser.scalar_mark)
        if event.style:
            if _SURROGATE.search(text):
                self.faults.append(Fault("a `\\u` code here is half a character", place, "type the character itself"))
            return Scalar(text, text, place, quoted=event.style in "'\"")
        value = _WORDS.get(text, text)
        if _INTEGER.fullmatch(text):
            if len(text.lstrip("-")) > limits.DIGITS:
                message = f"this number is too long: the limit is {limits.DIGITS} digits"
                self.faults.append(Fault(message, place, "use a smaller number"))
            else:
                value = int(text)
        end = event.end_mark.index
        if _CUT.match(self.text, end) and (isinstance(value, str) or self.text[end + 2].isdigit()):
            self.warnings.append(yaml_hints.cut_by_comment(self.place(event.end_mark)))
        if yaml_hints.in_curly_quotes(text):
            message = "curly quotes don't quote: they are kept as part of the text"
            self.warnings.append(Fault(message, place, 'use straight quotes (") or none', warning=True))
        return Scalar(value, text, place)

    def sequence(self, start: Any, place: Place, depth: int) -> Node:
        items = []
        while not isinstance(event := self.next(), yaml.SequenceEndEvent):
            items.append(self.node(event, depth + 1))
        end: Any = event.end_mark
        if start.flow_style and _is_formula(items):
            bracket = start.end_mark.index - 1
            text = _COMMENT.sub(lambda found: found[1] or "", self.text[bracket : end.index])
            return Scalar(text, text, Place(self.source, start.end_mark.line + 1, start.end_mark.column))
        return Seq(items, place)

    def mapping(self, start: Any, place: Place, depth: int) -> Map:
        own = Map({}, {}, place)
        previous: Node | None = None
        while not isinstance(event := self.next(), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            value = self.node(self.next(), depth + 1)
            if not isinstance(key, Scalar):
                hint = "if the brackets are part of the name, put the whole name in quotes"
                self.faults.append(Fault("what comes before a colon must be a name", key.place, hint))
            elif start.flow_style and not _COLON.match(self.text, event.end_mark.index):
                self.faults.append(yaml_hints.no_colon(key, previous, place))
                # Later pieces of the same split value would only repeat the fault.
                self.skip_to_end_of_mapping(depth)
                break
            elif not key.quoted and key.text[-1:].isspace():
                self.faults.append(yaml_hints.odd_space(key.text[-1], key.place_at(len(key.text) - 1)))
            elif key.text in own:
                hint = "keep one, or join the two"
                if depth > 2:
                    hint += "; if these are two steps, start each with `- `"
                self.faults.append(Fault(f"`{key.text}` is given twice", key.place, hint, own.keys[key.text].place))
            else:
                own.put(key, value)
            previous = value
        return self.merged(own) if "<<" in own and not own.keys["<<"].quoted else own

    def skip_to_end_of_mapping(self, depth: int) -> None:
        while not isinstance(event := self.next(), yaml.MappingEndEvent):
            self.node(event, depth + 1)

    def merged(self, own: Map) -> Map:
        """Expands `<<`. A mapping's own keys win, and then the earlier of those merged."""
        key, given = own.keys["<<"], own.pop("<<")
        whole = Map({}, {}, own.place)
        for part in given.items if isinstance(given, Seq) else [given]:
            if not isinstance(part, Map):
                hint = "mark some `key: value` lines with `&name`, and write `<<: *name`"
                self.faults.append(Fault("`<<` can only copy `key: value` lines", key.place, hint))
                continue
            for name in part.entries:
                if name not in whole:
                    whole.put(part.keys[name], part[name])
        whole.entries.update(own.entries)
        whole.keys.update(own.keys)
        return whole


def _refuse_too_deep(place: Place, depth: int) -> None:
    if depth > limits.NESTING:
        message = f"this is nested too deeply: the limit is {limits.NESTING} levels"
        raise fault(message, place, "move the inner part to a phase or a rule of its own")


def _is_formula(items: list[Node]) -> bool:
    """Whether a list in square brackets is really one formula: a comprehension, or a call split at its commas."""
    texts = [item.text for item in items if isinstance(item, Scalar) and not item.quoted]
    if len(items) == len(texts) == 1:
        words = texts[0].split()
        return any(first == "for" and third == "in" for first, third in zip(words, words[2:], strict=False))
    unclosed = [text.count("(") - text.count(")") for text in texts]
    return any(unclosed) and not sum(unclosed)
