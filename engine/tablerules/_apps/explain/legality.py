"""Cases of the kind `moves`: what is newly allowed or refused, and what goes round another rule."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

from tablerules._apps.explain import facts
from tablerules._apps.explain.baselines import Baseline
from tablerules._apps.explain.cases import Case, Concern, Played
from tablerules._apps.explain.findings import Findings
from tablerules._apps.explain.recording import Call, Performed, RecordedGame, Turn, wrong_answer
from tablerules._apps.explain.rule_results import RuleDifferences, Run
from tablerules._base import limits
from tablerules._base.errors import RulesetError
from tablerules._base.value_types import PILE
from tablerules._runtime.model.slots import ACTORS, SETUP, WORK, Slots
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.primitives.moves import Clause, Offer, draw, random_sample
from tablerules._runtime.state.position import LegalMove

_MOST_LISTED = 40
_MOST_TRIED = 3
_LISTING_WORK, _MOVE_WORK = 15, 3


def some_moves(game: RecordedGame, v: Slots, seat: int, offer: Offer, rng: Random) -> list[LegalMove]:
    """An offer's legal moves; of very many, the first few, the extremes and a few more."""
    rule = offer.rule
    v[WORK] = limits.WORK
    try:
        with faults_explained():
            found = list(islice(rule.legal(v, seat), _MOST_LISTED + 1 if rule.space else None))
            if rule.space and len(found) > _MOST_LISTED:
                before = found[0][:-1]
                space = rule.space(v, seat, *before)
                lasts = [*space.extremes(), *(space.pick(draw(rng, space.count())) for _ in range(_MOST_TRIED))]
                legal = [last for last in lasts if not rule.accepts or rule.accepts(v, seat, *before, last)]
                found = found[:_MOST_TRIED] + [(*before, last) for last in legal]
    except RulesetError:
        return []  # Play meets the same fault, and reports it.
    game.work += _LISTING_WORK + _MOVE_WORK * len(found) + (limits.WORK - v[WORK]) / 40
    return [LegalMove(v, seat, offer, values) for values in found]


class MoveComparer:
    """Finds the moves that are legal in only one of two games, in the same position."""

    def __init__(self, baseline: Baseline, findings: Findings, rng: Random, attempt: Callable[[Turn, LegalMove], Turn]):
        """`attempt` makes a move on the side, and has it looked at like any other."""
        self._baseline, self._findings, self._rng, self._attempt = baseline, findings, rng, attempt
        self._played, self._usual = baseline.played, baseline.usual
        self._known = {rule.name for rule in self._usual.model.rules}

    def is_new(self, offer: Offer) -> bool:
        return offer.rule.name not in self._known

    def compare(self, last: Turn, theirs: Slots, only_with: Sequence[str] = ()) -> None:
        """Compare the moves after a turn with those in its counterpart.

        With `only_with`, cards that the usual game lacks are in play, so only moves with those cards are looked at.
        """
        ours = last.after
        seat = ours[ACTORS][draw(self._rng, len(ours[ACTORS]))]
        here, there = self._listed(self._played, ours, seat), self._listed(self._usual, theirs, seat)
        for text, move in self._lacking(self._played, here, there):
            if self.is_new(move.offer) or wrong_answer(move):
                continue
            if only_with and set(only_with).isdisjoint(text.split()):
                continue
            if reason := _refusal(self._usual.read(theirs, seat, text)):
                self._note("allowed", last, move, text, reason, theirs, bool(only_with))
        for text, move in () if only_with else self._lacking(self._usual, there, here):
            if not wrong_answer(move) and (reason := _refusal(self._played.read(ours, seat, text))):
                self._note("refused", last, move, text, reason, theirs)

    def _listed(self, game: RecordedGame, v: Slots, seat: int) -> dict[str, dict[Hashable, LegalMove]]:
        """The legal moves by name, each under a key that is the same in both games."""
        table, found = self._baseline.both.table(v[SETUP].players), dict[str, dict[Hashable, LegalMove]]()
        for offer in game.site(v).offered(v, seat):
            by_values = table and table.same_cards and not any(kind.holds(PILE) for kind in offer.rule.types)
            moves = some_moves(game, v, seat, offer, self._rng)
            game.work += 0 if by_values else 12 * len(moves)
            keyed = {move.values if by_values else facts.played(move).text: move for move in moves}
            found.setdefault(offer.rule.name, {}).update(keyed)
        return found

    def _lacking(
        self,
        game: RecordedGame,
        these: dict[str, dict[Hashable, LegalMove]],
        those: dict[str, dict[Hashable, LegalMove]],
    ) -> Iterator[tuple[str, LegalMove]]:
        """A few of these moves of each name that are not listed among those. They may be legal there even so."""
        for name, moves in these.items():
            others = those.get(name, {})
            extra = [move for key, move in moves.items() if key not in others]
            for move in random_sample(self._rng, extra, min(len(extra), _MOST_TRIED)):
                game.work += 12
                yield facts.played(move).text, move

    def _note(
        self, way: str, last: Turn, move: LegalMove, text: str, reason: str, theirs: Slots, strange: bool = False
    ) -> None:
        name, seat, baseline = move.offer.rule.name, move.seat, self._baseline
        ours, usual = list[Call](), list[Call]()
        self._played.read(last.after, seat, text, calls=ours)
        self._usual.read(theirs, seat, text, calls=usual)
        rules = RuleDifferences(baseline, [Run(ours, (), last.after)], Run(usual, (), theirs))
        ran = {
            call.rule.name
            for outer in (ours if way == "refused" else usual)
            for call in outer.walk()
            if not call.result
        }
        chief = next((use for use in rules.uses if not rules.is_touched(use)), None)
        # A reason that quotes the move, or lists the others, says no more than that it is refused.
        why = "" if strange or text in reason or "You can play" in reason else reason
        turn = self._attempt(last, move) if way == "allowed" else last
        if turn.fault:
            return

        def build() -> Case:
            this, use = Played(seat, text, len(last.after[ACTORS]) > 1), chief or rules.chief(seat)
            return Case(
                "knock_on" if chief else "moves",
                way,
                chief.call.rule.name if chief else name,
                rules.concern(chief, ()) if chief else Concern.EXPECTED,
                facts.replay_of(self._played, turn, refused=this if way == "refused" else None),
                baseline.name,
                facts=tuple(facts.facts_about(last.after, facts.read_by_move(self._played, name), seat)),
                moves=(this,),
                rules=rules.results(use) if chief else (),
                reasons=(why,) if why else (),
                subject=name,
                place=facts.line_of(chief.call.rule.node.place) if chief else "",
            )

        plain = partial(_as_move, build)
        key = (baseline.name, way, name, why if ran else "")
        self._findings.note(("moves", *key), last, plain, len(text) / 2)
        if chief:
            way_of_rule = ("knock_on", chief.call.rule.name, chief.result if chief.result.kind == "flag" else None)
            self._findings.note(way_of_rule, last, build, len(text) / 2)

    def new_move(self, turn: Turn) -> None:
        """Note a move that the usual game doesn't have at all, with what it did."""
        move, game, baseline = turn.move, self._played, self._baseline
        assert move
        name, ends = move.offer.rule.name, not turn.goes_on

        def build() -> Case:
            at = facts.clearing(game, turn.marks)
            changes = facts.changes_between(turn.before, turn.after if at is None else turn.marks[at].v)
            return Case(
                "moves",
                "new",
                name,
                Concern.EXPECTED,
                facts.replay_of(game, turn, changes),
                baseline.name,
                facts=tuple(facts.facts_about(turn.before, facts.read_by_move(game, name), move.seat)),
                moves=(facts.played(move),),
                changes=tuple(changes),
                then=facts.standing_of(game, turn.after) if ends else None,
            )

        self._findings.note(("moves", "new", name), turn, build, 30 * ends)


def _as_move(build: Callable[[], Case]) -> Case:
    case = build()
    return replace(case, kind="moves", name=case.subject, concern=Concern.EXPECTED, rules=(), place="")


def _refusal(read: LegalMove | str) -> str:
    return read if isinstance(read, str) else wrong_answer(read)


def note_performances(game: RecordedGame, turn: Turn, findings: Findings) -> None:
    """Note each move that a house rule carried out by `perform`, though that move's own condition forbade it."""
    for each in turn.performed:
        rule, author = game.program(turn.players).rules[each.rule], game.ruleset.author(each.step)
        game.work += 20
        for clause, written in zip(rule.clauses, game.model.rules[each.rule].clauses, strict=True):
            place = getattr(written.holds, "place", None)
            other = game.ruleset.layer_of.get(place.source, game.ruleset.game) if place else game.ruleset.game
            if (author is game.ruleset.game and other is author) or _holds(game, clause, each):
                continue
            by_house_rule = other is not game.ruleset.game and other is not author
            build = partial(_gone_round, game, turn, each, clause, other.id if by_house_rule else "")
            findings.note(("moves", "round", each.step, clause.reason), turn, build)


def _holds(game: RecordedGame, clause: Clause, performed: Performed) -> bool:
    try:
        with faults_explained():
            return bool(
                clause.holds(game.at_rest(performed.v), performed.seat, *(() if clause.early else performed.values))
            )
    except RulesetError:
        return True


def _gone_round(game: RecordedGame, turn: Turn, performed: Performed, clause: Clause, other: str) -> Case:
    rule = game.program(turn.players).rules[performed.rule]
    text = rule.text(game.at_rest(performed.v), performed.seat, performed.values)
    ended = not turn.goes_on and not turn.fault
    return Case(
        "moves",
        "round",
        turn.move.offer.rule.name if turn.move else rule.name,
        Concern.ODD if other else Concern.DOUBTFUL,
        facts.replay_of(game, turn),
        game.ruleset.author(performed.step).id,
        facts=tuple(facts.facts_about(turn.before, facts.read_by_move(game, rule.name), performed.seat)),
        moves=facts.moves_of([turn]),
        causes=(other,) if other else (),
        then=facts.standing_of(game, turn.after) if ended else None,
        reasons=(clause.reason,),
        subject=text,
        place=facts.line_of(performed.step.place),
    )
