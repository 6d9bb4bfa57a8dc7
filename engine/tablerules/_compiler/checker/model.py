"""The typed model: all that a back end needs in order to play a game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from tablerules._base.errors import Fault, RulesetError
from tablerules._base.value_types import CARD, Type
from tablerules._compiler.english.dependency_graph import DependencyGraph
from tablerules._compiler.english.prose import Prose
from tablerules._compiler.ir.ir import Expr, Group, Part, Routine, Statement, opaque
from tablerules._runtime.model.setup import Face, Thing
from tablerules._runtime.model.slots import FIRST_FREE, STARTER
from tablerules._runtime.model.teams import Teams
from tablerules._runtime.primitives.moves import AskSite, MoveRule
from tablerules._runtime.primitives.program import StrategyLine
from tablerules._syntax.merge.ruleset import Ruleset
from tablerules._syntax.parse.nodes import Map, Node
from tablerules._syntax.registry import Registry


@dataclass
class Option:
    name: str
    value: Any
    """For an option that each player has, a tuple with a value for every seat that there could be."""
    default: Any
    about: str
    per_player: bool
    given: int = 0
    """How many players were given a value each."""


@dataclass
class Deck:
    """`copies` is how many of each face a pack has."""

    name: str
    faces: list[Face]
    copies: list[int | Routine]
    packs: Routine
    take_out: list[tuple[list[Face], Routine]]


@dataclass
class DiceKind:
    """If the dice are cards, `sets` has the cards' names, a die's worth at a time, and `blank` a face and a name."""

    name: str
    faces: tuple[Any, ...]
    sets: list[tuple[str, ...]] = field(default_factory=list)
    blank: tuple[int, str] | None = None
    with_blank: Routine | None = None
    reshuffle: Routine | None = None


@dataclass
class PhaseEntry:
    """Where an example can start a phase, the slots that say who `me` is there, and its arguments."""

    label: int
    me_slots: list[int]
    arguments: dict[str, Expr]


class Model:
    def __init__(self, ruleset: Ruleset, registry: Registry) -> None:
        self.ruleset, self.registry = ruleset, registry
        self.graph = DependencyGraph(ruleset, registry)
        self.prose = Prose(self.graph)
        self.faults: list[Fault] = []
        self.players = range(1, 2)
        self.teams: Teams | None = None
        self.options: dict[str, Option] = {}
        self.decks: dict[str, Deck] = {}
        self.attributes: dict[str, tuple[Type, frozenset[Any]]] = {}
        """Each attribute of the cards, with its type and its values."""
        self.words: dict[str, str] = {}
        """The bare words that formulas may use, by how they are spelt there."""
        self.things: dict[str, Thing] = {}
        self.built_in: dict[str, Thing] = {}
        self.starts: dict[Thing, Routine] = {}
        self.dice: dict[Thing, tuple[DiceKind, Routine]] = {}
        self.dice_count_as: dict[int, tuple[int, ...]] = {}
        self.initial: dict[int, Any] = {STARTER: None}
        self.size = FIRST_FREE
        self.typed_slots: list[tuple[int, Type]] = []
        self.starter = self.slots()
        self.plugin_layout: dict[str, Map] = {}
        """The hints that plugins give for drawing their own things."""
        self.limits: dict[str, int] = {}
        self.program: list[Statement] = []
        self.start = 0
        self.entries: dict[str, PhaseEntry] = {}
        self.sites: list[AskSite] = []
        self.rules: list[MoveRule] = []
        self.scores: Routine | None = None
        self.strategies: dict[str, list[StrategyLine]] = {}
        self.parts: dict[Part, None] = {}
        self.counting = True
        """False while checking what is no part of play, such as bots."""
        self.used: set[tuple[str, str]] = set()
        """The section and name of each definition that something uses."""
        self.features: set[str] = set()
        """Which of `out`, `skips`, `reversed` and `again` the game may ever use. The others cost nothing."""
        self.resets: dict[str, Group] = {}
        self._labels = count()

    @property
    def most_players(self) -> int:
        return self.players[-1]

    def label(self) -> int:
        return next(self._labels)

    def slots(self, number: int = 1, first_value: Any = None, kind: Type | None = None) -> int:
        """Set some slots aside, and give the first."""
        first, self.size = self.size, self.size + number
        for slot in range(first, self.size):
            self.initial[slot] = first_value
            if kind and kind.holds(CARD):
                self.typed_slots.append((slot, kind))
        return first

    def on_entering(self, name: str) -> Group:
        """What is reset each time that a phase or move begins."""
        return self.resets.setdefault(name, Group([]))

    def part(self, kind: str, name: str, node: Node) -> Expr:
        part = Part(kind, name, self.ruleset.author(node).id, node.place)
        if self.counting:
            self.parts[part] = None
        return opaque(part)

    def warn(self, message: str, node: Node, hint: str = "", kind: str = "") -> None:
        self.faults.append(Fault(message, node.place, hint, warning=True, kind=kind))

    @property
    def failed(self) -> bool:
        return any(not each.warning for each in self.faults)

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Go on after a fault, so that one run finds them all."""
        try:
            yield
        except Fatal:
            raise
        except RulesetError as error:
            self.faults += error.faults


class Fatal(RulesetError):
    """A limit has been passed, and there is no going on."""
