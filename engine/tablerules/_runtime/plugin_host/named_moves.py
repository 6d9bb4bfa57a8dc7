"""What a ruleset's triggers and `can` need of the moves of a plugin's phase."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablerules._base.errors import PlayFault
from tablerules._runtime.model.slots import COUNTS, EVENTS, WORK, Slots, TrackedSlots
from tablerules._runtime.plugin_host import calls
from tablerules._runtime.plugin_host.plugin_table import Use
from tablerules._runtime.primitives.moves import AskSite

TRIAL_WATCHER = ContextVar[Callable[[Use, str, str], None] | None]("trial_watcher", default=None)
"""For the solver: is told of each use of the table by a phase that `can` begins on a copy."""


class AnswerSlots(NamedTuple):
    """Where a phase's last answers are set out for triggers to read. A slot for each seat is given by its first."""

    before: int
    after: int
    """With `before`, the seats whose triggers have still to fire."""
    words: int
    choices: Mapping[str, Sequence[int]]
    """By the word of each move that has triggers."""


def set_out(v: Slots, site: AskSite, where: AnswerSlots, every: Sequence[int]) -> None:
    """Log the answers, and copy them to their slots, of which `every` one is overwritten."""
    calls.announce_answers(v, site)
    for slot in every:
        v[slot] = None
    answers = [each for each in v[site.answers] if each[1].rule.name in where.choices]
    v[where.before] = v[where.after] = tuple(seat for seat, _, _ in answers)
    for seat, offer, values in answers:
        v[where.words + seat] = offer.rule.name
        for first, value in zip(where.choices[offer.rule.name], values, strict=True):
            v[first + seat] = value


@dataclass(eq=False)
class Askers:
    """The `use` steps whose phases declare one move, and the slot of each one's question."""

    word: str
    uses: list[Use] = field(default_factory=list)
    questions: list[int] = field(default_factory=list)


def can(v: Slots, askers: Askers, seat: int, *chosen: Any) -> bool:
    """Whether a phase is offering the move to this seat; or, if none is running, would offer it as it began."""
    asked = [v[slot] for slot in askers.questions if v[slot] is not None]
    for question in asked or (_first_question(v, use, seat, askers.word) for use in askers.uses):
        for move in question.moves.get(seat, ()) if question else ():
            is_allowed = all(choice.allows(value) for choice, value in zip(move.choices, chosen, strict=False))
            if move.word == askers.word and move.is_possible() and is_allowed:
                return True
    return False


def _first_question(v: Slots, use: Use, seat: int, word: str) -> calls.Question | None:
    """Begin a phase on a copy of the slots, and run it until it asks somebody."""

    def watch(method: str, thing: str) -> None:
        if watcher := TRIAL_WATCHER.get():
            watcher(use, method, thing)
        if method in ("roll", "shuffle"):
            raise PlayFault(f"`can({word})` has no answer before `{use.name}` begins, which {method}s before it asks")

    scratch: Any = TrackedSlots({EVENTS: None, COUNTS: None}, v.__getitem__)
    question = calls.run_through(scratch, use, seat, calls.Call("start"), watch)
    while question and not any(move.is_possible() for each in question.moves.values() for move in each):
        question = calls.run_through(scratch, use, seat, calls.Call(question.then), watch)
    v[WORK] = scratch[WORK]
    return question
