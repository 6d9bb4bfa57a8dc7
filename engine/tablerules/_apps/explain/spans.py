"""Finding what to compare with one move of the usual game, and making that move there.

A house rule may ask questions of its own in the middle of a move. So what is compared is a span: a move, and those
that follow it until play is back at an ask that both games have.
"""

from __future__ import annotations

from collections.abc import Sequence

from tablerules._apps.explain.baselines import Baseline
from tablerules._apps.explain.counterpart import Counterpart
from tablerules._apps.explain.effects import Contrast
from tablerules._apps.explain.findings import Findings
from tablerules._apps.explain.recording import PlayedTurn
from tablerules._apps.explain.terms import Terms
from tablerules._apps.explain.unmatched import UnmatchedFinder
from tablerules._runtime.model.slots import ACTORS, SETUP, SITE

_FURTHEST_BACK = 12


def span_to(baseline: Baseline, turn: PlayedTurn) -> list[PlayedTurn] | None:
    """The span that ends with this turn, or None if play is at an ask that only the house rule has."""
    shared = baseline.both.sites
    if turn.fault or (turn.after[ACTORS] and turn.after[SITE] not in shared):
        return None
    span = [turn]
    while span[0].previous and span[0].before[SITE] not in shared:
        if span[0].before[SITE] not in baseline.both.own_sites:
            return []  # An ask of the usual game that has no match: there is no telling which move this began with.
        span.insert(0, baseline.played.recorded(span[0].previous))
    return span


def compare_effects(
    baseline: Baseline, terms: Terms, span: Sequence[PlayedTurn], findings: Findings, unmatched: UnmatchedFinder
) -> PlayedTurn | None:
    """Make a span's first move in the usual game, if it can be made there, and note how the two differ.

    Gives the usual game's turn.
    """
    if not span:
        return None
    first, usual = span[0], baseline.usual
    table = baseline.both.table(first.before[SETUP].players)
    if table is None:
        return None
    theirs: PlayedTurn | None
    if first.move is None:
        theirs = usual.play(usual.fresh(first.players, first.seed), None)
    else:
        theirs = None if table.strangers(span[-1].after) else _usually(baseline, table, first)
    if theirs is None or theirs.fault:
        return None
    # What the usual game makes of a position means nothing if it would have ended sooner, so go back to where it would.
    for _ in range(_FURTHEST_BACK):
        last = None if theirs.goes_on else span[0].previous
        sooner = _usually(baseline, table, last) if last else None
        if last is None or sooner is None or sooner.goes_on or sooner.fault:
            Contrast(baseline, table, terms, span, theirs).note(findings)
            unmatched.match(span)
            break
        span, theirs = [baseline.played.recorded(last)], sooner
    return theirs


def _usually(baseline: Baseline, table: Counterpart, turn: PlayedTurn) -> PlayedTurn | None:
    """A turn's move, made from the same position in the usual game, if it can be."""
    v = table.position(turn.before) if turn.move and not table.strangers(turn.before) else None
    move = table.move(v, turn.move) if v and turn.move else None
    return baseline.usual.play(move.v, move) if move else None
