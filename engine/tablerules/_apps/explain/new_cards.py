"""Cases for a house rule that changes the pack. A position with a new card in play has no counterpart to compare."""

from __future__ import annotations

from collections import Counter
from functools import partial

from tablerules._apps.explain import facts
from tablerules._apps.explain.baselines import Baseline
from tablerules._apps.explain.cases import Case, Concern, RuleResult, ThingChange, Value
from tablerules._apps.explain.counterpart import Counterpart
from tablerules._apps.explain.findings import Findings
from tablerules._apps.explain.recording import PlayedTurn, RuleCall
from tablerules._apps.explain.scorings import scoring_of
from tablerules._base.value_types import CARD


def note_new_cards(baseline: Baseline, table: Counterpart, turn: PlayedTurn, findings: Findings) -> None:
    """Note how the packs differ, at the start; and later, what a changed rule makes of a new card in a score."""
    game = baseline.played
    if table.same_cards:
        return
    if turn.move is None:
        findings.note(("effect", "pack", baseline.name), turn, partial(_pack_case, baseline, turn))
    elif (new := table.strangers(turn.before)) and game.scores(turn.before) != game.scores(turn.after):
        turn = game.recorded(turn, rules=True)
        for outer in turn.calls:
            for call in outer.walk():
                is_of_one = call.rule.types[:1] == (CARD,) and call.arguments[0] in new
                if is_of_one and ("rules", call.rule.name) in baseline.touched:
                    findings.note(
                        ("effect", "card", call.rule.name), turn, partial(_rule_case, baseline, turn, outer, call)
                    )
                    return


def _pack_case(baseline: Baseline, turn: PlayedTurn) -> Case:
    setups = [each.program(turn.players).setup for each in (baseline.played, baseline.usual)]
    ours, theirs = (Counter(face.name for face in setup.faces) for setup in setups)
    now, usually = (Value("cards", tuple(each.elements())) for each in (ours, theirs))
    name = next((thing.name for thing in setups[0].things if thing.deck), "cards")
    replay, change = facts.replay_of(baseline.played, turn), ThingChange(name, "pack", None, usually, now)
    return Case("effect", "pack", name, Concern.EXPECTED, replay, baseline.name, changes=(change,))


def _rule_case(baseline: Baseline, turn: PlayedTurn, outer: RuleCall, call: RuleCall) -> Case:
    game, v = baseline.played, turn.marks[call.marks - 1].v if call.marks else turn.before
    seat = turn.marks[call.marks - 1].seat if call.marks else None
    seat = seat if outer.rule.me is None else outer.arguments[outer.rule.me]
    card = facts.value_of(v, call.arguments[0], CARD)
    result = RuleResult(call.rule.name, None, (card,), facts.value_of(v, call.result, call.rule.gives), None, True)
    return Case(
        "effect",
        "card",
        call.rule.name,
        Concern.EXPECTED,
        facts.replay_of(game, turn, [ThingChange("score", "score", seat, None, card)]),
        baseline.name,
        facts=tuple(facts.facts_about(v, outer.rule.reads, seat, [card.data])),
        moves=facts.moves_of([turn]),
        rules=(result,),
        scorings=scoring_of(game, [turn], seat),
        subject=card.data,
    )
