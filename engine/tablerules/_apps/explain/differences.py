"""What differs after the same move, from the same position, with a house rule and without: things, scores and rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from tablerules._apps.explain import facts
from tablerules._apps.explain.baselines import Baseline
from tablerules._apps.explain.cases import ThingChange, Value, size
from tablerules._apps.explain.counterpart import Counterpart
from tablerules._apps.explain.recording import PlayedTurn
from tablerules._apps.explain.rule_results import RuleDifferences, RulesRun
from tablerules._runtime.model.setup import Spot
from tablerules._runtime.model.slots import SETUP, Slots
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map

Pair = tuple[Spot, Spot | None]


class Differences:
    """A span of the played game beside the usual game's one move, and how they differ.

    If the table is cleared for another deal on the way, they are compared just before that, where a player would look.
    """

    def __init__(self, baseline: Baseline, table: Counterpart, span: Sequence[PlayedTurn], usual: PlayedTurn) -> None:
        self._baseline, self.table, self._span, self._usual = baseline, table, span, usual
        self._last, self.at_start = span[-1], span[0].move is None
        self._marks = [mark for turn in span for mark in turn.marks]
        self.ours, self.theirs = self._last.after, usual.after
        self.ends_alike = self._last.goes_on == usual.goes_on
        ours, theirs = facts.clearing(baseline.played, self._marks), facts.clearing(baseline.usual, usual.marks)
        self.pairs: list[Pair] = []
        self._is_cut = not self.at_start and (ours is not None or theirs is not None)
        if self._is_cut:
            self.ours = self.ours if ours is None else self._marks[ours].v
            self.theirs = self.theirs if theirs is None else usual.marks[theirs].v
            self.pairs = self._differing(lopsided=ours is None or theirs is None)
        if not self.pairs and (not self._is_cut or (ours is not None and theirs is not None)):
            self.ours, self.theirs, self._is_cut = self._last.after, usual.after, False
            self.pairs = self._differing(lopsided=not self.ends_alike)
        self.is_only_sequel = bool(self.pairs) and not self.ends_alike and self._are_alike_until_one_ends
        if self.is_only_sequel:
            self.pairs = []

    @property
    def _are_alike_until_one_ends(self) -> bool:
        """Whether all that differs is what the game that goes on does next, such as the antes of another turn."""
        short, long = sorted((self._marks, self._usual.marks), key=len)
        if len(short) == len(long) or any(a.name != b.name for a, b in zip(short, long, strict=False)):
            return False
        is_ours = long is self._marks
        ours, theirs = (long[len(short)].v, self._usual.after) if is_ours else (self._last.after, long[len(short)].v)
        own = self._baseline.written(long[len(short)]) if is_ours else None
        # A trigger that follows what both games did may be the very reason that one goes on.
        if is_ours != self._last.goes_on or (own and "after" in own):
            return False
        return all(
            not self._differ(spot, other, ours, theirs) if other else ours[spot.slot] == self._span[0].before[spot.slot]
            for spot, other in self.pairs
        )

    def _differing(self, lopsided: bool) -> list[Pair]:
        """The things that differ, in the order in which they came to.

        Where only one game has gone on to another deal, what a new deal resets is beside the point.
        """
        ours, theirs, before, table = self.ours, self.theirs, self._span[0].before, self.table
        self._baseline.usual.work += 10 + len(table.spots) * (0.3 if table.same_cards else 2)
        found: list[Pair] = []
        for spot, other in table.spots:
            if other is None:
                differs = ours[spot.slot] != before[spot.slot] and not facts.is_at_start(spot, ours)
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
                    facts.is_face_down(pair[0]) or _is_reshaped(*pair) or self._is_only_reset(*pair),
                    self._parting(*pair),
                    pair[0].owner is None,
                )
            )
        return found

    def _is_only_reset(self, spot: Spot, other: Spot | None) -> bool:
        """Whether a thing differs only as one game has reset it, and the other has yet to touch it."""
        was = self._span[0].before[spot.slot]
        return other is not None and (
            (facts.is_at_start(spot, self.ours) and self.theirs[other.slot] == was)
            or (facts.is_at_start(other, self.theirs) and self.ours[spot.slot] == was)
        )

    def _is_laid_afresh(self, spot: Spot) -> bool:
        thing = spot.thing
        is_new_game = self._last.goes_on and any(event.kind == "result" for event in self._last.events)
        return thing.resets != "never" and bool(thing.resets or is_new_game or thing.name == "dealer")

    def _differ(self, spot: Spot, other: Spot, ours: Slots, theirs: Slots) -> bool:
        now, usually = facts.held(ours, spot), facts.held_like(theirs, other, ours, spot)
        if self.table.same_cards or now.kind != "cards":
            return now != usually and (self.table.same_cards or not self.is_shuffled or now.kind == "number")
        if self.is_shuffled:
            # Two different packs shuffle differently, so only the numbers of cards can be compared.
            return len(now.data) != len(usually.data) and not facts.is_face_down(spot)
        return not facts.is_face_down(spot) and now != usually

    @property
    def is_shuffled(self) -> bool:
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

    @property
    def changes_usual_things(self) -> bool:
        """Whether anything differs besides the house rule's own helper variables."""
        return bool(self.pairs) and not self._baseline.is_helper(self.pairs[0][0].thing)

    @cached_property
    def lost(self) -> list[ThingChange]:
        """What the usual game did with the things that the house rule has taken out."""
        before, after = self._usual.before, self.theirs
        spots = (spot for spot in self.table.removed if before[spot.slot] != after[spot.slot])
        return [change for spot in spots for change in facts.changes_of(spot, before, after)]

    @cached_property
    def rules(self) -> RuleDifferences:
        baseline = self._baseline
        *ours, theirs = (
            RulesRun(list(turn.calls), turn.marks, turn.before)
            for turn in (
                *(baseline.played.recorded(each, rules=True) for each in self._span),
                baseline.usual.recorded(self._usual, rules=True),
            )
        )
        if not self.table.same_cards and self.is_shuffled:
            ours = []
        return RuleDifferences(baseline, ours, theirs)

    @cached_property
    def scores(self) -> list[ThingChange]:
        """The scores that differ, and have not moved by the same amount."""
        played, usual = self._baseline.played, self._baseline.usual
        played.work += 10
        now, usually = played.scores(self.ours), usual.scores(self.theirs)
        if now == usually or now is None or usually is None or self.is_only_sequel:
            return []
        before, began = played.scores(self._span[0].before), usual.scores(self._usual.before)
        if self.at_start or before is None or began is None:
            return [
                ThingChange("score", "score", seat, None, number(a), number(b))
                for seat, (a, b) in enumerate(zip(now, usually, strict=True))
                if a != b
            ]
        # Where the two games scored the position differently already, there is no one score to go from.
        return [
            ThingChange("score", "score", seat, number(c) if c == d else None, number(a), number(b))
            for seat, (a, b, c, d) in enumerate(zip(now, usually, before, began, strict=True))
            if a != b and a - c != b - d
        ]

    @cached_property
    def unexplained_scores(self) -> list[ThingChange]:
        """Those scores that don't simply follow a number that differs, as a score of `me.points` does."""
        if not self.table.same_cards and self.is_shuffled:
            return []
        sizes = {(each.seat, size(each.now), each.usually and size(each.usually)) for each in self.changes}
        numbers = {
            _gap(each)
            for each in self.changes
            if each.now.kind == "number" and (not each.usually or each.usually.kind == "number")
        }
        if any(spot.thing.teams or spot.thing.type.keys for spot, _ in self.pairs):
            return []
        return [
            each
            for each in self.scores
            if _gap(each) not in numbers
            if self.is_a_drop(each) or (each.seat, each.now.data, each.usually and each.usually.data) not in sizes
        ]

    def is_a_drop(self, score: ThingChange) -> bool:
        """Whether a score that is better high has gone down and usually wouldn't, by a rule that isn't about scores."""
        winner = self._baseline.played.ruleset.document.get("winner")
        winner = winner.get("is") or winner if isinstance(winner, Map) else winner
        is_better_low = "lowest" in winner if isinstance(winner, Map) else winner and access.is_word(winner, "lowest")
        is_meant = (
            is_better_low
            or self.rules.changed_rules()
            or not self._baseline.touched.isdisjoint({("score",), ("series",)})
        )
        return bool(
            not is_meant and score.before and score.before == score.usually and score.now.data < score.before.data
        )

    @cached_property
    def changes(self) -> list[ThingChange]:
        shown = [pair for pair in self.pairs if not facts.is_face_down(pair[0])] or self.pairs
        shown = [pair for pair in shown if not self._is_only_reset(*pair)] or shown
        # That a new thing has gone back to how it starts is worth telling only if nothing else is.
        initial = self.ours[SETUP].initial
        shown = [(a, b) for at, (a, b) in enumerate(shown) if b or at == 0 or self.ours[a.slot] != initial[a.slot]]
        resized = {spot.thing.kind for spot, other in shown if other and self._is_resized(spot, other)}
        if self.is_shuffled or "dice" in resized:
            # With more or fewer cards or dice to draw, all the others come out differently too, by mere chance.
            shown = [
                (spot, other)
                for spot, other in shown
                if not other or spot.thing.kind not in resized or self._is_resized(spot, other)
            ]
        found = []
        for spot, other in shown:
            usually = self.usually(spot, other)
            is_dealt = self.at_start or (spot.thing.kind == "pile" and self.is_shuffled)
            found += facts.changes_of(spot, None if is_dealt else self._span[0].before, self.ours, usually)
        self._baseline.played.work += 15 * len(shown)
        if self.is_shuffled and not self.table.same_cards:
            return [_counted(each) for each in found]
        return found

    def usually(self, spot: Spot, other: Spot | None) -> Value | None:
        return facts.held_like(self.theirs, other, self.ours, spot) if other else None

    def _is_resized(self, spot: Spot, other: Spot) -> bool:
        ours, theirs = self.ours[spot.slot], self.theirs[other.slot]
        return (
            spot.thing.kind != "variable"
            and isinstance(ours, tuple)
            and isinstance(theirs, tuple)
            and len(ours) != len(theirs)
        )


def _is_reshaped(spot: Spot, other: Spot | None) -> bool:
    """Whether a thing is of another sort than usual, as two dice are for one, and so differs at every move."""
    return other is not None and other.thing.type != spot.thing.type and not spot.thing.type.keys


def number(value: Any) -> Value:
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
