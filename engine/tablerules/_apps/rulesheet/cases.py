"""The sheet's notes: for each formula that is too long to put into words, what it comes to in a few real cases."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from tablerules._ai.bots import bot
from tablerules._apps.rulesheet.content import Grid, Passage
from tablerules._base.errors import RulesetError
from tablerules._base.value_types import CARD, FLAG, NUMBER, PILE, PLAYER, Type, list_of
from tablerules._compiler.checker import lists
from tablerules._compiler.checker.type_checker import TypeChecker
from tablerules._compiler.english import phrases
from tablerules._compiler.english.abridging import inputs_of
from tablerules._compiler.english.clauses import ClauseWriter
from tablerules._compiler.english.definitions import DefinitionWriter
from tablerules._compiler.english.inflection import capital, counted
from tablerules._compiler.english.items import Headword, Item
from tablerules._compiler.english.meanings import EVERYBODY, ME, Meaning
from tablerules._compiler.english.nouns import NounWriter
from tablerules._compiler.ir import ir
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.model.slots import SETUP, Slots
from tablerules._runtime.state.state import position_of
from tablerules._runtime.visibility.events import in_words
from tablerules._syntax.parse import access
from tablerules._syntax.parse.formula import parse_formula
from tablerules._syntax.parse.nodes import Node, Scalar
from tablerules.testing._formulas import SCOPE, evaluate

_SEED, _MOVES, _TRIES, _ROWS = 1, 120, 24, 5
_MOST_TABLES, _MOST_COLUMNS, _MOST_ITEMS = 8, 4, 13
_LONGEST = 5000
_TARGET = re.compile(r"^[^=<>!]*=(?!=)")
_IN_FULL = "The full sheet, from `tablerules rules --full`, spells it out."


def worked_cases(
    game: Game, players: int | None, notes: Mapping[Meaning, int], tell: DefinitionWriter
) -> list[Passage]:
    """Each note: the words of any house rule that wrote its formula, and a small table of cases."""
    found, positions = list[Passage](), _positions(game, players) if notes else []
    for meaning, number in notes.items():
        author = tell.graph.ruleset.author(meaning.source[0]) if meaning.source else None
        words = tell.prose.words(author) if author and author.kind == "variant" else ""
        table = _Cases(game, meaning, ClauseWriter(tell.meanings)).table(positions) if number <= _MOST_TABLES else None
        told = " ".join(filter(None, [words, _IN_FULL, "For example:" if table else ""]))
        found += [Item([Headword(f"Note {number}."), f" {told}"]), *filter(None, [table])]
    return found


def _positions(game: Game, players: int | None) -> list[tuple[Slots, int]]:
    """Some positions of games played at random from a fixed seed, each with the seat that is to move."""
    count, rng, found = compiled(game).count(players), Random(_SEED), []
    player = bot(game, "random")
    try:
        state = game.start(count, _SEED)
        for seed in range(_MOVES):
            found.append((position_of(state).v[:], 0 if state.over else state.actors[0]))
            if state.over:
                state = game.start(count, _SEED + 1 + seed)
            else:
                state.play(player.choose(state.window(state.actors[0]), rng), state.actors[0])
    except RulesetError:
        pass  # Those before the fault will do.
    return rng.sample(found, min(len(found), _TRIES))


class _Cases:
    """Works one formula out in several positions. Any arguments and choices that it reads are drawn by lot."""

    def __init__(self, game: Game, meaning: Meaning, writer: NounWriter) -> None:
        self.formulas, self.meaning, self.writer, self.rng = compiled(game).formulas, meaning, writer, Random(_SEED)

    def table(self, positions: list[tuple[Slots, int]]) -> Grid | None:
        if self.meaning.source is None:
            return None
        node, term = self.meaning.source
        text, meanings = _spelt_out(node.text[term.start : term.end], node.earlier), self.writer.meanings
        # It is worked out as it was written, and so without any arguments that the sheet has put in.
        is_whole = node.earlier is None and meanings.graph.findings(node)
        inputs = inputs_of(meanings, meanings.term(node, term) if is_whole else self.meaning)
        if not 0 < len(inputs) <= _MOST_COLUMNS:
            return None
        handed = {each.value: each.type for each in inputs if each.kind == "name" and each.value not in phrases.NAMES}
        rows: dict[str, list[str]] = {}
        for v, seat in positions:
            try:
                names = {name: self._drawn(kind, v) for name, kind in handed.items()}
                row = [self._value(each, node, names, v, seat) for each in (*map(self._formula, inputs), text)]
            except (RulesetError, LookupError):
                continue  # It has no value here.
            rows.setdefault(row[-1], row)
            if len(rows) == _ROWS:
                break
        head = [
            *(capital(self.writer.noun(each)) for each in inputs),
            "Passed" if self.meaning.type == FLAG else "Result",
        ]
        return Grid(head, list(rows.values())) if rows else None

    def _formula(self, value: Meaning) -> str:
        if value.kind == "name":
            return str(value.value)
        owner = {(): "", (ME,): "me.", (EVERYBODY,): "players."}[value.args]
        return owner + self.writer.graph.things[value.value].name.rpartition(".")[2].replace("-", "_")

    def _drawn(self, kind: Type, v: Slots) -> ir.Expr:
        """Some value of a type. Raises `LookupError` if there is no telling what values it has."""
        kind = list_of(CARD) if kind == PILE else kind
        pools = {CARD: range(len(v[SETUP].faces)), NUMBER: range(1, 7), PLAYER: range(v[SETUP].players)}
        pool = pools[kind.item or kind]
        return ir.const(tuple(self.rng.sample(pool, min(5, len(pool)))) if kind.item else self.rng.choice(pool), kind)

    def _value(self, text: str, near: Scalar, names: Mapping[str, ir.Expr], v: Slots, seat: int) -> str:
        node = access.synthetic(text, near.place)
        formula = TypeChecker(self.formulas, node).typed(parse_formula(node), SCOPE.with_names(names))
        formula = lists.as_list(formula) or formula
        return " ".join(_words(v, evaluate(formula, v, seat, near.place), formula.type, seat))


def _spelt_out(text: str, earlier: Node | None) -> str:
    """A formula with the earlier one, or the value that that assigns, in place of `base`."""
    if not isinstance(earlier, Scalar):
        return text
    before = _spelt_out(_TARGET.sub("", earlier.text), earlier.earlier)
    return re.sub(r"\bbase\b", lambda _: f"({before})", text)[:_LONGEST]


def _words(v: Slots, value: Any, kind: Type, me: int) -> Iterator[str]:
    if value is None or value == ():
        yield "none"
    elif kind == PILE:
        yield from _words(v, v[value], list_of(CARD), me)
    elif kind.item and len(value) > _MOST_ITEMS:
        yield counted(len(value), "card" if kind.item == CARD else "item")
    elif kind.item:
        joint = "; " if kind.item.item or kind.item == PILE else " " if kind.item == CARD else ", "
        yield joint.join(" ".join(_words(v, each, kind.item, me)) for each in value)
    elif kind == PLAYER:
        yield "you" if value == me else f"player {value + 1}"
    else:
        yield ("yes" if value else "no") if isinstance(value, bool) else in_words(v, value, kind)
