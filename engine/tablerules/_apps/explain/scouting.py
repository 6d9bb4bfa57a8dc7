"""A build for playing fast that still tells what came up in each move: which steps ran, and which rules held.

It is the plain build with a few probes. Most moves of a search are made only in this, and the few that look new are
then made again in the traced build.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tablerules._ai.bots.cost_model import CountingSlots
from tablerules._base import limits
from tablerules._base.value_types import FLAG, NONE
from tablerules._compiler.codegen.linking import CompilationUnit
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Do, Group, If, Statement
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.model.slots import COUNTS, WORK, Slots
from tablerules._runtime.primitives.moves import AskSite
from tablerules._runtime.primitives.program import Program
from tablerules._runtime.visibility import events

Feature = tuple[str, str]
"""What comes up in a move: a `step`, `trigger`, `move`, `phase`, `edge`, `late`; a `rule` that holds or `fails`."""
ARRIVAL = "arrival"
"""The kind of the trace that marks a watched step, which has the step's number in place of a sentence."""
_METERED = 24
_STEP_WORK, _SPENT_WORK = 2.4, 0.003


class Scout:
    """The scouting build of a game. A move leaves the numbers of its `features` in the set that `COUNTS` holds."""

    def __init__(self, game: CompiledGame, features_at: Callable[[int, Slots], Sequence[Feature]]) -> None:
        self.features, self._features_at = list[Feature](), features_at
        self.arrivals_left = 0
        """How many more watched steps of this move will be asked about. A loop may go round for ever."""
        self._game, self._numbers, self._programs = game, dict[Feature, int](), dict[int, Program]()
        model, in_force = game.model, set(game.ruleset.section("rules").entries.values())
        rules = game.formulas.rules.written.items()
        bodies = {routine: routine.body for routine, node in rules if node in in_force and routine.body.type == FLAG}
        try:
            for routine, body in bodies.items():
                name = model.graph.names[game.formulas.rules.written[routine]]
                numbers = (self._number((kind, name)) for kind in ("rule", "fails"))
                routine.body = ir.make("call", FLAG, ir.SLOTS, body, *numbers, value=_outcome)
            self._unit = CompilationUnit(game.builds.roots, False, self._probed(model.program))
        finally:
            for routine, body in bodies.items():
                routine.body = body

    def _index(self, feature: Feature) -> int:
        if feature not in self._numbers:
            self._numbers[feature] = len(self.features)
            self.features.append(feature)
        return self._numbers[feature]

    def _number(self, feature: Feature) -> ir.Expr:
        return ir.const(self._index(feature))

    def _probe(self, feature: Feature) -> Do:
        def arrived(v: Slots, number: int) -> None:
            if self.arrivals_left:
                self.arrivals_left -= 1
                v[COUNTS].update(map(self._index, self._features_at(number, v[:])))

        if feature[0] == ARRIVAL:
            return Do(ir.make("call", NONE, ir.SLOTS, ir.const(int(feature[1])), value=arrived))
        return Do(ir.make("call", NONE, ir.SLOTS, self._number(feature), value=_came_up))

    def _probed(self, statements: Sequence[Statement]) -> list[Statement]:
        """The statements, with a probe wherever the traced build would note that a part of the ruleset runs."""
        found: list[Statement] = []
        for each in statements:
            if isinstance(each, Group) and each.only == "traced":
                found += [self._probe(feature) for inner in each.body if (feature := _noted(inner))]
            elif isinstance(each, Group):
                found.append(Group(self._probed(each.body), each.only))
            elif isinstance(each, If):
                found.append(replace(each, then=self._probed(each.then), otherwise=self._probed(each.otherwise)))
            else:
                found.append(each)
        return found

    def program(self, players: int) -> Program:
        if players not in self._programs:
            self._programs[players] = self._game.builds.linked(self._unit, players, False)
        return self._programs[players]


def _noted(statement: Statement) -> Feature | None:
    if isinstance(statement, Do) and statement.action.op == "call":
        function, given = statement.action.value, [each.value for each in statement.action.args]
        if function is events.trace and given[1] in ("step", "trigger", ARRIVAL):
            return given[1], given[2]
        if function is events.tally and getattr(given[1], "kind", "") in ("move", "phase"):
            return given[1].kind, given[1].name
    return None


def _came_up(v: Slots, number: int) -> None:
    v[COUNTS].add(number)


def _outcome(v: Slots, holds: Any, if_so: int, if_not: int) -> Any:
    if (seen := v[COUNTS]) is not None:
        seen.add(if_so if holds else if_not)
    return holds


class _Reads(CountingSlots):
    """Slots that count only how often they are read. The engine's limit on work overcharges loops many times over."""

    __setitem__ = list.__setitem__


class Meter:
    """Prices a piece of work that is done again and again, by counting what it reads on one occasion in a few."""

    __slots__ = ("_times", "price")

    def __init__(self) -> None:
        self._times, self.price = 0, 0.0

    def copy(self, v: Slots) -> Slots:
        """A copy of some slots to do the work on."""
        self._times += 1
        return _Reads(v) if self._times < 4 or self._times % _METERED == 0 else v[:]

    def charge(self, v: Slots) -> float:
        """What the work is taken to have cost."""
        if isinstance(v, _Reads):
            cost = _STEP_WORK * v.steps + _SPENT_WORK * (limits.WORK - v[WORK])
            self.price += (cost - self.price) / (min(self._times, 3) + self._times // _METERED)
            return 2 * cost
        return self.price


def searching(site: AskSite) -> int:
    """The work that reading no slots hides: of searching an ask's large spaces of choices, such as sums of cards."""
    return 70 * sum(offer.rule.space is not None for offer in site.offers)
