"""Cases of the kinds `effect` and `knock_on`: the same move, from the same position, does something else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from tablerules._apps.explain import circumstances, facts
from tablerules._apps.explain.baselines import Baseline
from tablerules._apps.explain.cases import Case, CaseScoring, Concern, Fact, ThingChange, Value, direction, size
from tablerules._apps.explain.counterpart import Counterpart
from tablerules._apps.explain.findings import Findings
from tablerules._apps.explain.recording import Mark, PlayedTurn
from tablerules._apps.explain.rule_results import RuleDifferences, RulesRun, RuleUse, way_of
from tablerules._apps.explain.scorings import scoring_of
from tablerules._apps.explain.terms import Terms
from tablerules._runtime.model.setup import Spot
from tablerules._runtime.model.slots import ACTORS, SETUP, SITE, WINNERS, Slots
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map

Pair = tuple[Spot, Spot | None]


class Contrast:
    """A span of the played game beside the usual game's one move, and how they differ.

    If the table is cleared for another deal on the way, they are compared just before that, where a player would look.
    """

    def __init__(
        self, baseline: Baseline, table: Counterpart, terms: Terms, span: Sequence[PlayedTurn], usual: PlayedTurn
    ) -> None:
        self._baseline, self._table, self._terms, self._span, self._usual = baseline, table, terms, span, usual
        self._last, self._at_start = span[-1], span[0].move is None
        self._marks = [mark for turn in span for mark in turn.marks]
        self._ours, self._theirs = self._last.after, usual.after
        self._ends_alike = self._last.goes_on == usual.goes_on
        ours, theirs = facts.clearing(baseline.played, self._marks), facts.clearing(baseline.usual, usual.marks)
        self._pairs: list[Pair] = []
        self._is_cut = not self._at_start and (ours is not None or theirs is not None)
        if self._is_cut:
            self._ours = self._ours if ours is None else self._marks[ours].v
            self._theirs = self._theirs if theirs is None else usual.marks[theirs].v
            self._pairs = self._differing(lopsided=ours is None or theirs is None)
        if not self._pairs and (not self._is_cut or (ours is not None and theirs is not None)):
            self._ours, self._theirs, self._is_cut = self._last.after, usual.after, False
            self._pairs = self._differing(lopsided=not self._ends_alike)
        if self._pairs and not self._ends_alike and self._are_alike_until_one_ends:
            self._pairs = []

    @property
    def _are_alike_until_one_ends(self) -> bool:
        """Whether all that differs is what the game that goes on does next, such as the antes of another turn."""
        short, long = sorted((self._marks, self._usual.marks), key=len)
        if len(short) == len(long) or any(a.name != b.name for a, b in zip(short, long, strict=False)):
            return False
        is_ours = long is self._marks
        ours, theirs = (long[len(short)].v, self._usual.after) if is_ours else (self._last.after, long[len(short)].v)
        if is_ours != self._last.goes_on:
            return False
        return all(
            not self._differ(spot, other, ours, theirs) if other else ours[spot.slot] == self._span[0].before[spot.slot]
            for spot, other in self._pairs
        )

    def _differing(self, lopsided: bool) -> list[Pair]:
        """The things that differ, in the order in which they came to.

        Where only one game has gone on to another deal, what a new deal resets is beside the point.
        """
        ours, theirs, before, table = self._ours, self._theirs, self._span[0].before, self._table
        self._baseline.usual.work += 10 + len(table.spots) * (0.3 if table.same_cards else 2)
        found: list[Pair] = []
        for spot, other in table.spots:
            if other is None:
                differs = ours[spot.slot] != before[spot.slot]
            else:
                is_plain = table.same_cards or spot.thing.kind != "pile"
                differs = not (is_plain and ours[spot.slot] == theirs[other.slot]) and self._differ(
                    spot, other, ours, theirs
                )
            if differs and facts.is_told(spot) and not (lopsided and self._is_laid_afresh(spot)):
                found.append((spot, other))
        if len(found) > 1:
            found.sort(
                key=lambda pair: (
                    self._baseline.is_helper(pair[0].thing),
                    facts.is_face_down(pair[0]) or _is_reshaped(*pair),
                    self._parting(*pair),
                    pair[0].owner is None,
                )
            )
        return found

    def _is_laid_afresh(self, spot: Spot) -> bool:
        thing = spot.thing
        is_new_game = self._last.goes_on and any(event.kind == "result" for event in self._last.events)
        return thing.resets != "never" and bool(thing.resets or is_new_game or thing.name == "dealer")

    def _differ(self, spot: Spot, other: Spot, ours: Slots, theirs: Slots) -> bool:
        now, usually = facts.held(ours, spot), facts.held_like(theirs, other, ours, spot)
        if self._table.same_cards or now.kind != "cards":
            return now != usually and (self._table.same_cards or not self._is_shuffled or now.kind == "number")
        if self._is_shuffled:
            # Two different packs shuffle differently, so only the numbers of cards can be compared.
            return len(now.data) != len(usually.data) and not facts.is_face_down(spot)
        return not facts.is_face_down(spot) and now != usually

    @property
    def _is_shuffled(self) -> bool:
        return not self._is_cut and any(event.kind == "shuffle" for turn in self._span for event in turn.events)

    @cached_property
    def _side_by_side(self) -> list[tuple[Slots, Slots]]:
        """The slots of both games, before each step that both ran."""
        times, theirs = Counter[str](), {}
        for mark in self._usual.marks:
            times[mark.name] += 1
            theirs[mark.name, times[mark.name]] = mark.v
        times.clear()
        found = []
        for mark in self._marks:
            times[mark.name] += 1
            if (mark.name, times[mark.name]) in theirs:
                found.append((mark.v, theirs[mark.name, times[mark.name]]))
        return found

    def _parting(self, spot: Spot, other: Spot | None) -> int:
        before = self._span[0].before[spot.slot]
        for at, (ours, theirs) in enumerate(self._side_by_side):
            if ours[spot.slot] != (before if other is None else theirs[other.slot]) and (
                other is None or self._differ(spot, other, ours, theirs)
            ):
                return at
        return len(self._side_by_side)

    def note(self, findings: Findings) -> None:
        """Note each way in which the two differ."""
        ways = self._ways()
        for way, name, concern, detail in ways:
            key = ("effect", way, name, detail, self._at_start, self._own_steps if way == "thing" else None)
            clutter = 3 * len(self._span) + len(self._pairs) + 40 * (not self._ends_alike and way != "end")
            # A result that differs for no other reason is the house rule's own doing, and is the one to show.
            clutter += 500 * (way in ("end", "winners") and self._changes_usual_things)
            findings.note(key, self._last, partial(self._case, way, name, concern), clutter)
        for use in self._rules.uses if ways else ():
            if not self._rules.is_touched(use):
                findings.note(
                    way_of(use),
                    self._last,
                    partial(self._knock_on, use),
                    6 * len(self._rules.inside(use)) + 60 * (not self._ends_alike),
                )

    @property
    def _changes_usual_things(self) -> bool:
        """Whether anything differs besides the house rule's own helper variables."""
        return bool(self._pairs) and not self._baseline.is_helper(self._pairs[0][0].thing)

    def _ways(self) -> list[tuple[str, str, Concern, Hashable]]:
        ours, theirs, found = self._last.after, self._usual.after, list[tuple[str, str, Concern, Hashable]]()
        if self._pairs:
            spot = self._pairs[0][0]
            odd = tuple((fact.name, bool(fact.value.data)) for fact in self._extremes)
            alike = (pair for pair in self._pairs if pair[0].thing is spot.thing)
            ways = {direction(facts.held(self._ours, a), self._usually(a, b)) for a, b in alike}
            detail: Hashable = (ways.pop() if len(ways) == 1 else 0, odd)
            usual = Concern.DOUBTFUL if odd else Concern.EXPECTED
            found.append(("thing", spot.thing.name, usual if self._changes_usual_things else Concern.MINOR, detail))
        if self._lost:
            found.append(("removed", self._lost[0].name, Concern.EXPECTED, None))
        if scores := self._unexplained_scores:
            drops = any(map(self._is_a_drop, scores))
            found.append(("score", "score", Concern.ODD if drops else Concern.EXPECTED, drops))
        if not self._ends_alike:
            found.append(("end", "game", Concern.EXPECTED, self._last.goes_on))
        elif not ours[ACTORS]:
            if ours[WINNERS] != theirs[WINNERS]:
                found.append(("winners", "winners", Concern.EXPECTED, None))
        elif self._table.same_cards or not self._is_shuffled:
            mover = self._span[0].before[ACTORS]
            if ours[ACTORS] != theirs[ACTORS] or self._baseline.both.sites[ours[SITE]] != theirs[SITE]:
                detail = (self._baseline.played.site(ours).phase, ours[ACTORS] == mover)
                concern = Concern.MINOR if self._changes_usual_things else Concern.EXPECTED
                found.append(("turn", "turn", concern, detail))
        return found

    @cached_property
    def _lost(self) -> list[ThingChange]:
        """What the usual game did with the things that the house rule has taken out."""
        before, after = self._usual.before, self._theirs
        spots = (spot for spot in self._table.removed if before[spot.slot] != after[spot.slot])
        return [change for spot in spots for change in facts.changes_of(spot, before, after)]

    @cached_property
    def _own_steps(self) -> frozenset[str]:
        """Which of the house rule's steps that change things ran. Each set of them is another way."""
        writes = self._baseline.played.model.graph.writes
        return frozenset(
            mark.name for mark in self._marks if (node := self._baseline.written(mark)) and writes.get(node)
        )

    @cached_property
    def _extremes(self) -> list[Fact]:
        """The house rule's lists of players that were everybody or nobody, where it changed something."""
        writes = self._baseline.played.model.graph.writes
        found = [
            fact
            for mark in self._marks
            if (node := self._baseline.written(mark)) and (writes.get(node) or mark.kind == "trigger")
            for fact in self._terms.extremes(node, mark.v, mark.seat)
        ]
        for use in self._rules.changed_rules():
            found += self._terms.extremes(use.call.rule.node, use.v, use.seat)
        return list({fact.name: fact for fact in found}.values())

    @cached_property
    def _rules(self) -> RuleDifferences:
        baseline = self._baseline
        *ours, theirs = (
            RulesRun(list(turn.calls), turn.marks, turn.before)
            for turn in (
                *(baseline.played.recorded(each, rules=True) for each in self._span),
                baseline.usual.recorded(self._usual, rules=True),
            )
        )
        if not self._table.same_cards and self._is_shuffled:
            ours = []
        return RuleDifferences(baseline, ours, theirs)

    @cached_property
    def _scores(self) -> list[ThingChange]:
        """The scores that differ, and have not moved by the same amount."""
        played, usual = self._baseline.played, self._baseline.usual
        played.work += 10
        now, usually = played.scores(self._ours), usual.scores(self._theirs)
        if now == usually or now is None or usually is None:
            return []
        before, began = played.scores(self._span[0].before), usual.scores(self._usual.before)
        if self._at_start or before is None or began is None:
            return [
                ThingChange("score", "score", seat, None, _number(a), _number(b))
                for seat, (a, b) in enumerate(zip(now, usually, strict=True))
                if a != b
            ]
        # Where the two games scored the position differently already, there is no one score to go from.
        return [
            ThingChange("score", "score", seat, _number(c) if c == d else None, _number(a), _number(b))
            for seat, (a, b, c, d) in enumerate(zip(now, usually, before, began, strict=True))
            if a != b and a - c != b - d
        ]

    @cached_property
    def _unexplained_scores(self) -> list[ThingChange]:
        """Those scores that don't simply follow a number that differs, as a score of `me.points` does."""
        if not self._table.same_cards and self._is_shuffled:
            return []
        sizes = {(each.seat, size(each.now), each.usually and size(each.usually)) for each in self._changes}
        numbers = {
            _gap(each)
            for each in self._changes
            if each.now.kind == "number" and (not each.usually or each.usually.kind == "number")
        }
        if any(spot.thing.teams or spot.thing.type.keys for spot, _ in self._pairs):
            return []
        return [
            each
            for each in self._scores
            if _gap(each) not in numbers
            if self._is_a_drop(each) or (each.seat, each.now.data, each.usually and each.usually.data) not in sizes
        ]

    def _is_a_drop(self, score: ThingChange) -> bool:
        """Whether a score that is better high has gone down and usually wouldn't, by a rule that isn't about scores."""
        winner = self._baseline.played.ruleset.document.get("winner")
        winner = winner.get("is") or winner if isinstance(winner, Map) else winner
        is_better_low = "lowest" in winner if isinstance(winner, Map) else winner and access.is_word(winner, "lowest")
        is_meant = (
            is_better_low
            or self._rules.changed_rules()
            or not self._baseline.touched.isdisjoint({("score",), ("series",)})
        )
        return bool(
            not is_meant and score.before and score.before == score.usually and score.now.data < score.before.data
        )

    @cached_property
    def _changes(self) -> list[ThingChange]:
        shown = [pair for pair in self._pairs if not facts.is_face_down(pair[0])] or self._pairs
        # That a new thing has gone back to how it starts is worth telling only if nothing else is.
        initial = self._ours[SETUP].initial
        shown = [(a, b) for at, (a, b) in enumerate(shown) if b or at == 0 or self._ours[a.slot] != initial[a.slot]]
        resized = {spot.thing.kind for spot, other in shown if other and self._is_resized(spot, other)}
        if self._is_shuffled or "dice" in resized:
            # With more or fewer cards or dice to draw, all the others come out differently too, by mere chance.
            shown = [
                (spot, other)
                for spot, other in shown
                if not other or spot.thing.kind not in resized or self._is_resized(spot, other)
            ]
        found = []
        for spot, other in shown:
            usually = self._usually(spot, other)
            is_dealt = self._at_start or (spot.thing.kind == "pile" and self._is_shuffled)
            found += facts.changes_of(spot, None if is_dealt else self._span[0].before, self._ours, usually)
        self._baseline.played.work += 15 * len(shown)
        if self._is_shuffled and not self._table.same_cards:
            return [_counted(each) for each in found]
        return found

    def _usually(self, spot: Spot, other: Spot | None) -> Value | None:
        return facts.held_like(self._theirs, other, self._ours, spot) if other else None

    def _is_resized(self, spot: Spot, other: Spot) -> bool:
        ours, theirs = self._ours[spot.slot], self._theirs[other.slot]
        return (
            spot.thing.kind != "variable"
            and isinstance(ours, tuple)
            and isinstance(theirs, tuple)
            and len(ours) != len(theirs)
        )

    def _case(self, way: str, name: str, concern: Concern, use: RuleUse | None = None) -> Case:
        played, rules = self._baseline.played, self._rules
        changes = [*self._lost] if way == "removed" else [*self._changes, *self._unexplained_scores]
        if way != "removed" and (way != "thing" or self._changes_usual_things):
            changes = [each for each in changes if not self._is_beside_the_point(each)]
        first = self._unexplained_scores[0] if way == "score" else changes[0] if changes else None
        mover = self._span[0].move.seat if self._span[0].move else None
        seat = use.seat if use and use.seat is not None else first.seat if first and first.seat is not None else mover
        changes.sort(key=lambda each: way == "score" and each.name != "score")
        is_next_deal = self._is_shuffled and not self._at_start and facts.clearing(played, self._marks) is not None
        # Of the changed rules, the one that bears on a new deal is the last to have been used.
        latest = [each for each in rules.uses if rules.is_touched(each)][-1:] if is_next_deal else []
        use = use or (latest[0] if latest else rules.chief(seat))
        then, usually = (
            facts.standing_of(played, self._last.after),
            facts.standing_of(self._baseline.usual, self._usual.after),
        )
        tells_next = way in ("end", "winners", "turn") or not self._ends_alike
        tells_next |= way == "thing" and then.asked != usually.asked and any(each[0] == "turn" for each in self._ways())
        is_about_helper = way == "thing" and not self._changes_usual_things
        marks = self._marks if is_about_helper else circumstances.without_book_keeping(self._baseline, self._marks)
        slots = [spot.slot for spot, _ in self._pairs if spot.thing is self._pairs[0][0].thing]
        is_by_loop = way == "end" and not changes
        loop_facts = circumstances.loop_facts(self._baseline, self._terms, self._last) if is_by_loop else []
        written = [(mark, node) for mark in self._marks if (node := self._baseline.written(mark))]
        return Case(
            "effect",
            way,
            name,
            concern,
            facts.replay_of(played, self._last, self._changes + self._scores),
            self._baseline.name,
            seat,
            facts=facts.once_each([*loop_facts, *self._facts(marks, use, seat, way in ("end", "winners"))]),
            luck=circumstances.luck_of(played, self._span),
            reasons=circumstances.loop_ends(self._baseline) if is_by_loop else (),
            moves=facts.moves_of(self._span),
            is_next_deal=is_next_deal,
            causes=circumstances.causes_of(self._baseline, marks, self._span, self._ours, slots),
            rules=rules.results(use),
            changes=tuple(changes),
            scorings=self._scoring(seat),
            then=then if tells_next else None,
            usually_then=usually if tells_next else None,
            subject=first.label if first else "",
            place=facts.line_of(written[0][1].place) if written else "",
        )

    def _is_beside_the_point(self, change: ThingChange) -> bool:
        """Whether a change is to a helper variable, and isn't a gain or loss to set beside those of usual things."""
        thing = self._baseline.played.model.things.get(change.name)
        is_amount = change.now.kind == "number" and self._changes_usual_things
        is_read = change.name in {fact.name for each in self._rules.changed_rules() for fact in self._rules.facts(each)}
        return thing is not None and self._baseline.is_helper(thing) and (is_read or not is_amount)

    def _scoring(self, seat: int | None) -> tuple[CaseScoring, ...]:
        """The breakdown for this seat if its score differs, or else for one whose score does."""
        seats = [each.seat for each in self._scores]
        if not seats:
            return ()
        baseline, seat = self._baseline, seat if seat in seats else seats[0]
        return scoring_of(baseline.played, self._span, seat, (baseline.usual, self._usual))

    def _knock_on(self, use: RuleUse) -> Case:
        concern = self._rules.concern(use, [spot.thing.name for spot, _ in self._pairs])
        case = self._case("rule", use.call.rule.name, concern, use)
        return replace(case, kind="knock_on", place=facts.line_of(use.call.rule.node.place))

    def _facts(
        self, marks: Sequence[Mark], use: RuleUse | None, seat: int | None, with_scores: bool
    ) -> tuple[Fact, ...]:
        """What the house rule's formulas and the differing rules were looking at."""
        found = list(self._extremes)
        marks = [mark for mark in marks if self._baseline.written(mark)]
        for mark in [mark for mark in marks if mark.seat in (seat, None)] or marks:
            node = self._baseline.written(mark)
            found += self._terms.facts(node, mark.v, mark.seat) if node else []
        for each in self._rules.changed_rules():
            # A rule is used at some moment between two steps, so what it saw is known only if that held throughout.
            states = (each.v, each.later or self._last.after)
            early, late = (self._terms.facts(each.call.rule.node, v, each.seat) for v in states)
            found += [fact for fact in early if fact.is_formula and fact in late]
        found += self._rules.facts(use)
        if with_scores or any(fact.name in ("leaders", "leader") for fact in found):
            scores = self._baseline.played.scores(self._ours if with_scores else self._span[0].before) or ()
            told = [Fact("score", "score", at, _number(score)) for at, score in enumerate(scores)]
            found = [*told, *found] if with_scores else [*found, *told]
        return facts.once_each(found)


def _is_reshaped(spot: Spot, other: Spot | None) -> bool:
    """Whether a thing is of another sort than usual, as two dice are for one, and so differs at every move."""
    return other is not None and other.thing.type != spot.thing.type and not spot.thing.type.keys


def _number(value: Any) -> Value:
    return Value("number", value)


def _gap(change: ThingChange) -> tuple[int | None, Any]:
    """Whose a number is, and how far it is from the usual one."""
    return change.seat, change.now.data - (change.usually.data or 0 if change.usually else 0)


def _counted(change: ThingChange) -> ThingChange:
    """A change with no cards named, but for any that only one of the two packs has."""
    if change.now.kind != "cards" or change.usually is None:
        return change
    now, usually = (Value("cards", (), len(each.data)) for each in (change.now, change.usually))
    return replace(change, before=None, now=now, usually=usually)
