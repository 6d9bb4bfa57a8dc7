"""Making the breakdowns of a move out of its ledger.

A change of score is measured by the game's own compiled formula, before and after each entry. It is then explained by
the formula that was assigned and by what else changed in `score`. What can't be explained, or may not be, is one plain
part. So the parts always add up, and the changes do too.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tablerules._base import limits
from tablerules._base.value_types import NUMBER
from tablerules._compiler.breakdown import showdown
from tablerules._compiler.breakdown.decomposition import Decomposer
from tablerules._compiler.breakdown.interpreter import FAILURES, Bound, Interpreter, operation, unwrapped
from tablerules._compiler.breakdown.naming import Circumstance, Namer
from tablerules._compiler.breakdown.sites import ScoreSlice
from tablerules._compiler.breakdown.terms import Summand, is_countable, merged, scaled, total
from tablerules._compiler.breakdown.wording import BreakdownWords
from tablerules._compiler.checker.model import Model
from tablerules._runtime.model.setup import Spot
from tablerules._runtime.model.slots import WORK, Slots
from tablerules._runtime.primitives import functions, pots
from tablerules._runtime.state.breakdowns import Breakdown, Kind
from tablerules._runtime.state.position import Position
from tablerules._runtime.visibility.events import who
from tablerules._runtime.visibility.ledger import Entry, Ledger

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


@dataclass
class _ScoreChange:
    """A change of one seat's score, on its way to being a `Breakdown`."""

    seat: int
    total: Any
    terms: list[Summand]
    entry: Entry
    kind: Kind
    reason: str = ""


class Accountant:
    """Makes one game's breakdowns. Each site refers to it, which is how the runtime finds it."""

    def __init__(self, model: Model, sliced: ScoreSlice) -> None:
        assert model.scores
        self.model, self.sliced = model, sliced
        each = model.scores.body.args[1].args[0]
        self.score, self.seat = unwrapped(each).args[0], unwrapped(each).args[1].value[0]
        """The formula for one seat's score, and the local that is that seat."""
        for site in (*sliced.sites.values(), sliced.start, sliced.end):
            site.accountant = self

    def of_move(self, position: Position, ledger: Ledger, readers: int) -> list[Breakdown]:
        return _Audit(self, position, ledger, readers).changes()

    def of_result(self, position: Position, ledger: Ledger, readers: int) -> list[Breakdown]:
        return _Audit(self, position, ledger, readers).result()


class _Audit:
    """One reading of one ledger."""

    def __init__(self, accountant: Accountant, position: Position, ledger: Ledger, readers: int) -> None:
        self._accountant, self._position, self._ledger, self._readers = accountant, position, ledger, readers
        self._setup, self._entries = position.program.setup, ledger.entries
        self._is_over = any(entry.site.moment == "end" for entry in ledger.entries)
        self._payments = self._paired()

    def changes(self) -> list[Breakdown]:
        found: list[_ScoreChange] = []
        scoring = [at for at, each in enumerate(self._entries) if each.site.scores or each.site.moment == "start"]
        since: Slots | None = None
        for index in scoring:
            entry = self._entries[index]
            since, after = since or entry.before, entry.slots_after()
            new = self._scores(after)
            # A score may have no value halfway through a move, or one that only the end of the move makes known.
            if new is None or (index != scoring[-1] and not self._is_public(index, after)):
                continue
            old = (None if entry.site.moment else self._scores(since)) or [0] * len(new)
            for seat in range(len(new)):
                found += self._change(index, seat, since, after, old[seat], new[seat])
            since = None
        return self._breakdowns(self._joined(found))

    def result(self) -> list[Breakdown]:
        """The whole of each final score, unless it is only one number that has been added to."""
        index, found = len(self._entries) - 1, []
        entry = self._entries[index]
        for seat, score in enumerate(self._scores(entry.before) or () if self._is_over else ()):
            terms = self._standing(index, entry.before, seat)
            if terms is not None and not all(_is_running_total(term) for term in terms):
                named = [term if term.label else term.but(label=self._score_name()) for term in terms]
                found.append(_ScoreChange(seat, score, named, entry, "result"))
        return self._breakdowns(found)

    def _run(self, index: int, v: Slots | None = None, readers: int | None = None) -> Interpreter:
        return Interpreter(
            self._accountant.model, self._ledger, index, self._readers if readers is None else readers, v
        )

    def _scores(self, v: Slots) -> Sequence[Any] | None:
        v = v[:]
        v[WORK] = limits.WORK
        with suppress(*FAILURES):
            return self._position.program.scores(v)
        return None

    def _is_public(self, index: int, v: Slots) -> bool:
        seats = range(self._setup.players) if self._accountant.score.secret else ()
        return all(self._standing(index, v, seat, self._setup.everyone) is not None for seat in seats)

    def _standing(self, index: int, v: Slots, seat: int, readers: int | None = None) -> list[Summand] | None:
        """The terms of a seat's whole score in these slots, if the readers can work them out."""
        with suppress(*FAILURES):
            decomposer = Decomposer(self._run(index, v, readers), self._side(seat), None)
            return decomposer.terms(self._accountant.score, {self._accountant.seat: Bound(seat)})
        return None

    def _side(self, seat: int) -> Sequence[int]:
        return next((team for team in self._setup.teams if seat in team), (seat,))

    def _score_name(self) -> str:
        """What the one thing that the score reads is called, if there is only one."""
        read = [each for each in self._setup.things if {each.name, f"#{each.name}"} & self._accountant.score.reads]
        return read[0].label if len(read) == 1 else "score"

    def _paired(self) -> dict[int, Spot]:
        """For each entry that is half of a payment, the variable at the other end of it."""
        found: dict[int, Spot] = {}
        sums = [(at, each) for at, each in enumerate(self._entries) if self._number(each) and _difference(each)]
        for (first, a), (second, b) in zip(sums, sums[1:], strict=False):
            ends = [spot for each in (a, b) if (spot := self._number(each)) and spot.thing.sight.public]
            is_beside = a.site.stretch == b.site.stretch and a.site is not b.site and a.slot != b.slot
            if first not in found and len(ends) == 2 and is_beside and _difference(a) == -_difference(b):
                found |= {first: ends[1], second: ends[0]}
        return found

    def _number(self, entry: Entry) -> Spot | None:
        """The variable that an entry sets, if it holds a number."""
        spot = self._setup.spots.get(-1 if entry.slot is None else entry.slot)
        return spot if spot and spot.thing.kind == "variable" and spot.thing.type == NUMBER else None

    def _change(self, index: int, seat: int, since: Slots, after: Slots, old: Any, new: Any) -> Iterator[_ScoreChange]:
        entry, change = self._entries[index], new - old
        site, spot = entry.site, self._setup.spots.get(-1 if entry.slot is None else entry.slot)
        is_figure = bool(self._number(entry) or (spot and operation(site.action) is functions.with_item))
        kind = self._kind(index, is_figure, change)
        # To score nothing is news where all are being scored, or where a box is used up.
        is_news = is_figure and (not self._number(entry) or (kind == "settlement" and not site.in_move))
        if not change and not (is_news and since is entry.before):
            return
        before = [] if site.moment else self._standing(index, since, seat)
        now = self._standing(index, after, seat)
        terms = _differences(before, now) if before is not None and now is not None else []
        own = [term for term in terms if term.source and term.source[0] == entry.slot]
        reason, is_known = "", False
        if site.moment:
            terms = [term.but(label=f"{term.label or self._score_name()} at the start") for term in now or ()]
        elif site.plugin:
            terms = [Summand(change, site.plugin)]
        elif operation(site.action) is pots.award and since is entry.before:
            terms = showdown.awarded(self._run(index), site.action, seat)
        elif (
            is_figure
            and spot
            and since is entry.before
            and any(t.source and t.source[0] == spot.slot for t in now or ())
        ):
            added, reason, is_known = self._assigned(index, spot, len(now or ()) > 1, kind)
            rate = Fraction(total(own)) / total(added) if total(added) else 1
            terms = [*scaled(added, rate), *(term for term in terms if term not in own)]
        if not (change or is_known):
            return
        terms = [term if term.label else term.but(label=self._score_name()) for term in terms]
        yield _ScoreChange(
            seat, new, terms if total(terms) == change else [Summand(change, self._score_name())], entry, kind, reason
        )

    def _kind(self, index: int, is_figure: bool, change: Any) -> Kind:
        entry, other = self._entries[index], self._payments.get(index)
        site, has_laps = entry.site, self._accountant.sliced.has_laps
        closes = self._is_over or (self._ledger.round > entry.round > 0 and not has_laps)
        if site.moment:
            return "routine"
        if other and (change < 0 or other.owner is not None):
            is_between_players = other.thing.name in self._accountant.score.reads
            return "settlement" if closes and is_between_players and not site.in_move else "routine"
        if not (is_figure or site.plugin or operation(site.action) is pots.award):
            counts_hand = any(
                f"#{each.name}" in self._accountant.score.reads for each in self._setup.things if each.is_hand
            )
            return "settlement" if closes and not (has_laps or counts_hand) else "routine"
        later = (each for each in self._entries[index:] if each.site.scores and each.round == entry.round)
        return (
            "settlement" if closes and not (site.in_move and any(not each.site.in_move for each in later)) else "play"
        )

    def _assigned(self, index: int, spot: Spot, is_among_others: bool, kind: Kind) -> tuple[list[Summand], str, bool]:
        """The terms by which an assignment changes its variable, its reason, and whether they are its working."""
        entry, run = self._entries[index], self._run(index)
        owners = () if spot.owner is None else self._side(spot.owner) if spot.thing.teams else (spot.owner,)
        decomposer, noun = Decomposer(run, owners, [spot.slot]), Namer(run, owners).thing(spot)
        old, new, key = entry.before[spot.slot], entry.value, ""
        if not self._number(entry):
            at = next((at for at in range(len(new)) if new[at] != old[at]), 0)
            old, new, key = (
                old[at],
                new[at],
                decomposer.namer.key(spot.thing.type.keys[at]) if spot.thing.type.keys else noun,
            )
        change, other = (new or 0) - (old or 0), self._payments.get(index)
        payment = _payment(decomposer.namer, other, change) if other else ""
        try:
            context = self._context(run, decomposer.namer, entry)
            terms, is_addition = decomposer.assigned(entry)
        except FAILURES:
            return [Summand(change, payment or key or noun)], "", False
        if payment and kind == "routine":
            is_named = len(terms) == 1 and terms[0].is_fixed and terms[0].label
            return [merged(terms, terms[0].label if is_named else payment).but(value=change, why=())], "", True
        if payment and [term.label for term in terms] == [other and other.thing.label]:
            terms = [Summand(change, payment.removeprefix("from "))]
        if key and not any(term.form == "factor" for term in terms):
            terms = [merged(terms, key).but(why=(), held=True, form="plain")]
        if not is_addition and old:
            terms.append(Summand(-old, f"earlier {noun}" if new else f"{noun} lost", why=(context,) * bool(context)))
        name = decomposer.reason or key or payment or (noun if is_among_others else context) or noun
        return [_named(term, name, context, name == noun) for term in terms], decomposer.reason, True

    def _context(self, run: Interpreter, namer: Namer, entry: Entry) -> str:
        """Why an assignment was made: the nearest condition that says anything, or else where it is written.

        Raises `Unknowable` if a secret decided that it was to run, as then its working would tell that secret.
        """
        site, case = entry.site, Circumstance()
        for condition, _ in site.guards:
            if condition.secret:
                run.value(condition, {})
        for condition, holds in site.guards[-1:]:
            with suppress(*FAILURES):
                case = namer.case(condition, {}, holds) if bool(run.value(condition, {})) == holds else case
        owner = unwrapped(site.target.args[-1]) if operation(site.target) == "+" else site.target
        if operation(owner) is functions.item and (place := namer.spot(owner.args[0], {})):
            at = run.value(owner.args[1], {})
            case.names += [f"{word} in the {place.thing.label}" for word in _ORDINALS[at : at + 1] if at >= 0]
        ruleset = self._accountant.model.ruleset
        section = next((each for each in ("triggers", "moves", "phases") if site.within in ruleset.section(each)), "")
        is_telling = section and site.within not in ("game", "round", "turn", "scoring")
        return " and ".join(case.names or case.kinds or case.facts) or (
            namer.title(section, site.within) if is_telling else ""
        )

    def _joined(self, changes: list[_ScoreChange]) -> list[_ScoreChange]:
        """Join a seat's changes that are one scoring: of one kind and reason, with nothing else seen between them."""
        found: list[_ScoreChange] = []
        for change in changes:
            last = next((each for each in reversed(found) if each.seat == change.seat), None)
            if last and change.kind != "routine" and self._is_one_scoring(last, change):
                found.remove(last)
                change = replace(change, terms=[*last.terms, *change.terms])
            found.append(change)
        return found

    def _is_one_scoring(self, first: _ScoreChange, second: _ScoreChange) -> bool:
        between = self._ledger[first.entry.at : second.entry.at]
        is_quiet = all(each.kind == "set" or each.audience != self._setup.everyone for each in between)
        return is_quiet and (first.kind, first.reason, first.entry.round) == (
            second.kind,
            second.reason,
            second.entry.round,
        )

    def _breakdowns(self, changes: list[_ScoreChange]) -> list[Breakdown]:
        found = []
        for each in changes:
            words = BreakdownWords(each.terms, self._setup, self._position.names)
            change, entry = functions.tidy(total(each.terms)), each.entry
            facts = (words.text, words.rows, each.kind, each.reason, entry.round, self._accountant.sliced.round_name)
            found.append(Breakdown(each.seat, change, each.total, words.parts, entry.at, *facts))
        return [
            replace(each, seats=tuple(seat for seat in self._side(each.seat) if replace(each, seat=seat) in found))
            for each in found
        ]


def _is_running_total(term: Summand) -> bool:
    """Whether a term of a score is only a variable or a constant, and so has nothing to add to the changes so far."""
    return term.source[1] is None if term.source else term.is_fixed and not term.why


def _difference(entry: Entry) -> Any:
    return (entry.value or 0) - (entry.before[entry.slot or 0] or 0)


def _payment(namer: Namer, other: Spot, change: Any) -> str:
    """What a payment is called, by its other end: `to the pot`, `from Ann`, or one's own `bet`."""
    way = "to" if change < 0 else "from"
    if other.owner is None:
        return f"{way} the {other.thing.label}"
    return other.thing.label if other.owner in namer.owners else f"{way} {who(other.owner)}"


def _named(term: Summand, name: str, context: str, is_noun: bool) -> Summand:
    """A term at the top of an assignment, where all that has no label yet must get one."""
    if term.form == "factor" and context and not term.why:
        return term.but(why=(context,))
    if term.label:
        return term
    if term.why:
        return term.but(label=" and ".join(term.why), why=())
    is_count = is_noun and is_countable(name) and not term.is_item
    return term.but(label=name, form="plain", count=term.value if is_count and term.value > 0 else None)


def _differences(before: Sequence[Summand], after: Sequence[Summand]) -> list[Summand]:
    """How the terms of a score have changed: one for each label whose value has."""
    found = []
    for key in dict.fromkeys((term.label, term.source) for term in (*after, *before)):
        old, new = ([term for term in terms if (term.label, term.source) == key] for terms in (before, after))
        if change := total(new) - total(old):
            were, are = (Counter(each for term in terms for each in term.pieces) for terms in (old, new))
            counts = [sum(term.count or 0 for term in terms) for terms in (old, new)]
            is_count = counts[0] != counts[1] and is_countable(key[0])
            moved = tuple(((are - were) + (were - are)).elements())
            term = Summand(change, key[0], moved, source=key[1])
            found.append(term.but(form="change", count=counts[1] - counts[0]) if is_count else term)
    return found
