"""Finding what to compare with one move of the usual game, and making that move there.

A house rule may ask questions of its own in the middle of a move. So what is compared is a span: a move, and those
that follow it until play is back at an ask that both games have.
"""

from __future__ import annotations

from collections.abc import Sequence

from tablerules._apps.explain.baselines import Baseline
from tablerules._apps.explain.effects import Contrast
from tablerules._apps.explain.findings import Findings
from tablerules._apps.explain.recording import PlayedTurn
from tablerules._apps.explain.terms import Terms
from tablerules._runtime.model.slots import ACTORS, SETUP, SITE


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


def compare_effects(baseline: Baseline, terms: Terms, span: Sequence[PlayedTurn], findings: Findings) -> None:
    """Make a span's first move in the usual game, if it can be made there, and note how the two differ."""
    if not span:
        return
    first, usual = span[0], baseline.usual
    table = baseline.both.table(first.before[SETUP].players)
    if table is None:
        return
    if first.move is None:
        theirs = usual.play(usual.fresh(first.players, first.seed), None)
    else:
        if table.strangers(first.before) or table.strangers(span[-1].after):
            return
        v = table.position(first.before)
        move = table.move(v, first.move) if v else None
        if move is None:
            return
        theirs = usual.play(move.v, move)
    if theirs.fault is None:
        Contrast(baseline, table, terms, span, theirs).note(findings)
