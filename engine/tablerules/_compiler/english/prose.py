"""Decides which of a ruleset's written prose is still true. All code that shows an `about` or a ruling asks here.

Prose can't be checked against steps, so it is judged by what it may describe: its own definition and all that the
definition uses, or else what its `depends_on` names. It is outdated once any of that is changed by a file that its
author didn't know of, or by an option set at the table. The words themselves are never looked at.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from tablerules._base.errors import Fault, RulesetError, fault
from tablerules._base.suggestions import suggest
from tablerules._base.value_types import plain_text
from tablerules._compiler.english.changes import Changes, keeps_base
from tablerules._compiler.english.dependency_graph import Aspect, DependencyGraph
from tablerules._compiler.english.inflection import continuing, with_full_stop
from tablerules._syntax.merge.layers import Layer
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq

Culprits = list[Layer | None]
"""The variants that have outdated a sentence. None is the table's own options."""

_NAMED = ("options", "table", "player", "rules", "phases", "moves", "triggers", "decks", "dice")
_BLANK = re.compile(r"\{([\w-]+)\}")


class Prose:
    """The authors' sentences that are still true, given the variants and options in play. A stale one reads as ""."""

    def __init__(self, graph: DependencyGraph) -> None:
        self.graph, self.ruleset = graph, graph.ruleset
        self._abouts: dict[Map, str] = {}

    @cached_property
    def changes(self) -> Changes:
        return Changes(self.graph)

    def about(self, part: Map) -> str:
        """What is still true of a definition's or a step's `about`, with its options filled in."""
        if part not in self._abouts:
            # A `base` that is left here found no earlier sentence to stand for.
            written = [e for e in access.layers(part.get("about")) if isinstance(e, Scalar) and e.text != "base"]
            true = [self._filled(each) for each in reversed(written) if each.text and not self.against(each, part)]
            self._abouts[part] = " ".join(dict.fromkeys(true))
        return self._abouts[part]

    def ruling(self, written: Scalar) -> str:
        """A ruling's text with its options filled in, or "" if it is outdated."""
        return "" if written.text == "base" or self.against(written) else self._filled(written)

    def blurb(self, layer: Layer) -> str:
        """A file's own `about`, or "" if outdated. The game's covers all its rules, and a variant's what it wrote."""
        written = layer.document.get("about")
        if not isinstance(written, Scalar):
            return ""
        claim, own = layer.document.get("depends_on"), [c for c in self.changes.all if c.layer is layer]
        if claim is not None:
            scope = self._named(claim, None)
        elif layer is self.ruleset.game:
            scope = self._whole_game(layer)
        else:
            inner = [[c.node] if isinstance(c.node, Map) else self.graph.parts(c.node)[1] for c in own]
            scope = self._used_by([part for parts in inner for part in parts], layer)
        overruled = any(self.changes.overrules(other, ours) for ours in own for other in self.changes.all)
        if layer is self.ruleset.game:
            # An outline of the whole game stays true when one of its moves gains a condition.
            scope = {each: None for each in scope if each not in self.changes.narrowed or each in self.changes.altered}
            # It stands alone, with no house rule told beside it to make an exception.
            scope |= dict.fromkeys(self._new_writers(scope, layer))
        return "" if overruled or self._culprits(written, layer, scope, claim is not None) else self._filled(written)

    def covered_parts(self, part: Map) -> set[Aspect]:
        """The parts that a true `about` covers by its `depends_on`, which so need no generated sentence."""
        written = part.get("about")
        claim = written.depends_on if isinstance(written, Scalar) and self.about(part) else None
        return {each for name in _names(claim) for each in self.find(name, part)}

    def is_news(self, rule: Map) -> bool:
        """Whether a variant wrote or changed a rule, and the prose of something that uses it doesn't cover that."""
        layers = self.changes.by(rule)
        users = self.changes.users.get(rule, ())
        authors = [self.ruleset.author(each["about"]) if self.about(each) else None for each in users]
        return any(author is None or not author.knows(layer) for layer in layers for author in authors or [None])

    def against(self, written: Scalar, part: Map | None = None) -> Culprits:
        """The variants that have outdated a part's sentence, or with no part a ruling. Empty if it is still true."""
        author = self.ruleset.author(written)
        if not self.changes.any:
            return []
        if part is None:
            return self._against_ruling(written, author)
        if taken_over := self._taken_over(part, author):
            return taken_over
        if self.graph.is_heading(part) and (upset := self._loop_culprits(part, author)):
            return upset
        if written.depends_on is not None:
            own, named = self.graph.reach([part], lambda _: False), self._named(written.depends_on, part)
            return self._culprits(written, author, own, True, part) + self._culprits(written, author, named, True)
        if self.graph.is_heading(part):
            return self._culprits(written, author, [part, *self._tested_by(part)], False, part)
        scope = self._used_by([part], author) | dict.fromkeys(self._around(part, author))
        return self._culprits(written, author, scope, False, part)

    def _tested_by(self, loop: Map) -> dict[Aspect, None]:
        return self.graph.reach(filter(self.graph.is_value, self.graph.parts(loop)[1]), self.graph.is_value)

    def _new_writers(self, scope: Iterable[Aspect], author: Layer) -> list[Map]:
        """The steps, wherever they are, by which files that an author didn't know change any of these things."""
        return [step for step in self.graph.writers(scope) if self._is_new(step, author)]

    def _loop_culprits(self, loop: Map, author: Layer) -> Culprits:
        """The variants that set a variable in a new way while a loop runs, which may change what its test means."""
        graph, game = self.graph, access.section(self.ruleset.section("phases"), "game")
        if not (steps := self._new_writers(filter(self._setters, self._tested_by(loop)), author)):
            return []
        outside = graph.reach([game], lambda _: True).keys() - graph.reach([loop], lambda _: True).keys()
        return [self.changes.added[step] for step in steps if step not in outside]

    def ended_sooner(self, loop: Map) -> list[Layer]:
        """The variants that can end a loop early, unknown to whoever wrote the loop and its sentence."""
        authors = [self.ruleset.author(each) for each in (loop, *access.layers(loop.get("about")))]
        steps = [each for each in self.graph.cut_short.get(loop, ()) if all(self._is_new(each, a) for a in authors)]
        return list(dict.fromkeys(self.changes.added[each] for each in steps))

    def _against_ruling(self, written: Scalar, author: Layer) -> Culprits:
        """The variants that have outdated a ruling. One that names nothing could be about anything."""
        claim, graph = written.depends_on, self.graph
        if claim is None or not _names(claim):
            others = [each.layer for each in self.changes.all if each.path[0] != "options"]
            options = self._culprits(written, author, graph.options, True) if claim is None else []
            return options + [each for each in others if not author.knows(each)]
        # What may be done in a phase is up to its moves.
        phases = [each for name in _names(claim) for each in self.find(name) if each in graph.phases]
        asks = [each for each in graph.reach(phases, lambda _: False) if isinstance(each, Map)]
        moves = [move for ask in asks for move in graph.offers.get(ask, ()) if not self._is_new(move, author)]
        scope = [*self._named(claim, None), *graph.reach(moves, lambda _: False)]
        added = self._added_to(self._written_out(claim), author)
        loops = [each for each in self._written_out(claim) if isinstance(each, Map) and graph.is_heading(each)]
        upset = [layer for each in loops for layer in self._loop_culprits(each, author)]
        return self._culprits(written, author, scope, True) + added + upset

    def _taken_over(self, rule: Map, author: Layer) -> Culprits:
        """The variants that replaced all the users of a rule, whose sentence may then describe a use that is gone."""
        users = self.changes.users.get(rule, ()) if rule in self.ruleset.section("rules").entries.values() else ()
        is_all_new = all(self._is_new(each, author) for each in users) and not self.changes.in_conditions(rule)
        return [self.changes.added[each] for each in users] if is_all_new else []

    def whole(self, rule: Map, is_overlaid: bool = False) -> str:
        """A rule's true prose if it is complete, or else "".

        That of a rule that builds on `base` is joined to the earlier sentence.
        """
        about, earlier = self.about(rule), rule.earlier
        if not about or not isinstance(earlier, Map) or earlier in self.covered_parts(rule):
            return about
        before = "" if is_overlaid else self.whole(earlier)
        if before == about or not before:
            return before
        if keeps_base(rule.get("is")):
            return f"{before} {about}"
        return f"{about} {'Or' if keeps_base(rule.get('is'), 'or') else 'Apart from that'}: {continuing(before)}"

    def is_hidden_by_author(self, part: Map) -> bool:
        """Whether a part's author hid it with an empty `about`, and no other file has changed it."""
        written, author = part.get("about"), self.ruleset.author(part)
        is_empty = isinstance(written, Scalar) and not written.text and self.ruleset.author(written) is author
        return is_empty and part.earlier is None and all(author.knows(each) for each in self.changes.by(part))

    def _culprits(
        self, written: Scalar, author: Layer, scope: Iterable[Aspect], named: bool, own: Map | None = None
    ) -> Culprits:
        """The variants, unknown to `author`, that changed any part in `scope`.

        With `named`, the sentence is about each of those parts, and not only about something that uses them.
        """
        changes, found, filled = self.changes, Culprits(), self._blanks(written).values()
        for part in scope:
            if isinstance(part, Map) and part in self.graph.options:
                found += [] if part is own or part in filled else changes.setters(part, author)
                continue
            found += changes.altered.get(part, ())
            # A move's new conditions are told beside its own sentence.
            found += changes.narrowed.get(part, ()) if part is not own else ()
            found += changes.start_changed.get(part, ()) if named or part is own else ()
        return [each for each in found if each is None or not author.knows(each)]

    def _added_to(self, scope: Iterable[Aspect], author: Layer) -> Culprits:
        """The variants that added a trigger or move to these parts. A ruling is shown alone, so that outdates it."""
        graph, parts = (self.graph, [each for each in scope if isinstance(each, Map) and each not in self.graph.things])
        added = [each for part in parts for _, each in graph.triggers.get(part, ())]
        added += [each for part in parts for each in graph.offers.get(part, ())]
        return [layer for each in added if (layer := self.changes.added.get(each)) and not author.knows(layer)]

    def _written_out(self, claim: Node) -> dict[Aspect, None]:
        return self.graph.reach((each for name in _names(claim) for each in self.find(name)), lambda _: False)

    def _is_new(self, part: Aspect, author: Layer) -> bool:
        return (layer := self.changes.added.get(part)) is not None and not author.knows(layer)

    def _used_by(self, parts: Iterable[Aspect], author: Layer) -> dict[Aspect, None]:
        """All that these parts use, except new triggers and moves, which are described beside the prose."""
        return self.graph.reach(parts, lambda each: not self._is_new(each, author))

    def _whole_game(self, author: Layer) -> dict[Aspect, None]:
        game = access.section(self.ruleset.section("phases"), "game")
        able = access.section(self.ruleset.section("rules"), "can_win")
        return self._used_by([game, able, *self.graph.results("score", "winner", "series"), "players"], author)

    def _around(self, part: Map, author: Layer) -> Iterator[Aspect]:
        """What else prose may describe: the uses of a rule, the setting of a variable, or what counts for a winner."""
        graph = self.graph
        if part in graph.results("winner"):
            able = access.section(self.ruleset.section("rules"), "can_win")
            yield from self._used_by([able, *graph.results("score")], author)
        yield from self._setters(part)
        if part in graph.rules or part in graph.options:
            for user in self.changes.users.get(part, ()):
                # A rule that has been built on still uses this one as it did, and the rest is told with that rule.
                if user.earlier is None and not self._is_new(user, author):
                    inside = graph.reach([user], lambda _: False) if user in graph.writes else [user]
                    yield from inside

    def _setters(self, part: Aspect) -> list[Map]:
        thing = self.graph.things.get(part) if isinstance(part, Map) else None
        name = thing.name if thing and thing.kind == "variable" else None
        return [step for step, written in self.graph.writes.items() if name in written] if name else []

    def _named(self, claim: Node, part: Map | None) -> dict[Aspect, None]:
        named = [each for name in _names(claim) for each in self.find(name, part)]
        for winner in [each for each in self.graph.results("winner") if each in named]:
            named += self._decides(winner)
        setters = [step for each in named for step in self._setters(each)]
        return self.graph.reach(named, self.graph.is_value) | dict.fromkeys(setters)

    def _decides(self, winner: Map) -> list[Map]:
        """What settles who wins, besides the winner's own formula."""
        by_score = "highest" not in winner and "lowest" not in winner
        able = access.section(self.ruleset.section("rules"), "can_win")
        return [able, *(self.graph.results("score") if by_score else ())]

    def find(self, name: Scalar, part: Map | None = None) -> list[Aspect]:
        """What a name under `depends_on` stands for, even if a variant has taken it out."""
        ruleset, text = self.ruleset, name.text
        if text == "base":
            return [part.earlier] if part and isinstance(part.earlier, Map) else []
        if "/" in text:
            every = set(ruleset.addresses.all)
            return [each.node for each in ruleset.addresses.find(name, ruleset.author(name), every)]
        spellings = {each.replace("-", "_") for each in ruleset.spellings(text, name)}
        known = [(key, node) for section in _NAMED for key, node in ruleset.section(section).entries.items()]
        known += [(c.path[-1], c.old) for c in self.changes.all if c.how == "removes" and c.old and len(c.path) <= 2]
        found: list[Aspect] = [n for key, n in known if key.replace("-", "_") in spellings and isinstance(n, Map)]
        if text in ("score", "winner", "series", "players", "faces") or text in ruleset.decks:
            return [*found, *self.graph.results(text), text]
        if not found:
            hint = suggest(text, (key for key, _ in known), "names")
            raise fault(f"`depends_on` names `{text}`, and nothing is called that", name.place, hint)
        return found

    def verify(self) -> None:
        """Refuse a `depends_on` that names nothing, since its sentence would never be outdated."""
        claims = [each.depends_on for each in access.walk(self.ruleset.document) if isinstance(each, Scalar)]
        claims += [layer.document.get("depends_on") for layer in self.ruleset.layers]
        errors: list[Fault] = []
        for name in (name for claim in claims if claim for name in _names(claim)):
            try:
                self.find(name)
            except RulesetError as error:
                errors += error.faults
        if errors:
            raise RulesetError(*errors)

    def _blanks(self, written: Scalar) -> dict[str, Map]:
        """The options that a sentence has in braces. Their values are filled in, so they can't outdate it."""
        options = {key.replace("-", "_"): node for key, node in self.ruleset.section("options").entries.items()}
        return {
            name: node
            for name in _BLANK.findall(written.text)
            for spelling in reversed(self.ruleset.spellings(name, written))
            if isinstance(node := options.get(spelling.replace("-", "_")), Map) and node in self.graph.options
        }

    def _filled(self, written: Scalar) -> str:
        values = {name: self.graph.options[node] for name, node in self._blanks(written).items()}
        return with_full_stop(_BLANK.sub(lambda m: setting(values[m[1]]) if m[1] in values else m[0], written.text))


class NoProse(Prose):
    """A `Prose` in which no part has an `about`, so that steps are described by generated sentences alone."""

    def about(self, part: Map) -> str:
        return ""


def setting(value: object, players: int | None = None) -> str:
    """An option's value as text. One that each player has is given by seat, unless all have the same."""
    if not isinstance(value, tuple) or len(set(value[:players])) == 1:
        return plain_text(value[0] if isinstance(value, tuple) else value)
    seats = players or max(seat for seat, each in enumerate(value, 2) if each != value[-1])
    return f"{', '.join(map(plain_text, value[:seats]))} by seat"


def _names(claim: Node | None) -> list[Scalar]:
    return [each for each in (claim.items if isinstance(claim, Seq) else [claim]) if isinstance(each, Scalar)]
