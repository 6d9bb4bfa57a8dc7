"""Which triggers are on which phase, move, step or thing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tablerules._base.errors import fault
from tablerules._base.text import listed
from tablerules._compiler.checker import members
from tablerules._compiler.checker.formulas import Formulas
from tablerules._compiler.checker.scope import Scope
from tablerules._compiler.checker.things import phase_or_move
from tablerules._compiler.english.dependency_graph import ENDS_THE_GAME
from tablerules._runtime.model.setup import Thing
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar


@dataclass(eq=False)
class Trigger:
    """One of the ruleset's triggers. `reads` and `writes` name the things that it touched when last lowered."""

    name: str
    key: Scalar
    node: Map
    during: list[str]
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)


class Triggers:
    """An index of the ruleset's triggers, by `before` or `after` and by what they are on."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas, self.model = formulas, formulas.model
        self.watched: dict[Thing, None] = {}
        self._on: dict[tuple[str, object], list[Trigger]] = {}
        for key, node in access.definitions(self.model.ruleset.document, "triggers"):
            with self.model.noting_faults():
                self._add(key, node)

    def on(self, when: str, subject: object) -> list[Trigger]:
        """The triggers `before` or `after` a subject: a phase's or move's name, a step's address, or a thing."""
        return self._on.get((when, subject), [])

    def _add(self, key: Scalar, node: Map) -> None:
        during = [phase_or_move(self.model, each) for each in access.items(node.get("during"))]
        trigger = Trigger(key.text, key, node, during)
        if "before" not in node and "after" not in node:
            raise fault(f"the trigger `{key.text}` needs `before` or `after`", key.place, "add `after: PHASE_OR_MOVE`")
        for when in ("before", "after"):
            for written in access.items(node.get(when)):
                for subject in self._subjects(when, written):
                    if trigger not in self._on.setdefault((when, subject), []):
                        self._on[when, subject].append(trigger)

    def _subjects(self, when: str, written: Node) -> Sequence[object]:
        if isinstance(written, Scalar) and "/" in written.text:
            return self.model.ruleset.steps_at(written)
        if not isinstance(written, Map):
            return [phase_or_move(self.model, written, or_of_plugins=True)]
        changed = access.required(written, "change", "this", "write `{change: me.hand}`")
        if when == "before":
            raise fault("a change is known only once it has happened", written.place, "write `after`")
        things = []
        for each in access.items(changed):
            thing = self.formulas.value(each, Scope(members.CURRENT)).thing
            if thing is None:
                raise fault(
                    "`change` needs a thing, such as `me.hand` or `pot`",
                    each.place,
                    "name something that is under `table` or `player`",
                )
            things.append(thing)
            self.watched[thing] = None
        return things

    def warn_of_order(self, trigger: Trigger, earlier: Sequence[Trigger]) -> None:
        """Warn if triggers on one subject, from files that don't know each other, depend on which fires first."""
        for other in earlier:
            ours, theirs = ({name.lstrip("#") for name in each.reads} | each.writes for each in (trigger, other))
            shared = (trigger.writes & theirs | other.writes & ours) & self.model.things.keys()
            if ENDS_THE_GAME in ours | theirs:
                self.model.ruleset.warn_of_order(
                    trigger.key, other.key, "have triggers at the same moment, one of which may end the game"
                )
            elif shared:
                names = listed(f"`{name}`" for name in sorted(shared))
                reason = f"have triggers at the same moment, one changing {names} and the other using it"
                self.model.ruleset.warn_of_order(trigger.key, other.key, reason)
