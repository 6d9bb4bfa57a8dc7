"""The entry points by which compiled code calls a plugin's steps, phases and functions.

A phase keeps no state of its own. When it asks, its `Ask` is stored in a slot as a `Question`, and once that is
answered the method that it names is called. So a game can be copied or sampled in the middle of a phase.
"""

from __future__ import annotations

import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from tablerules._base.errors import PlayFault
from tablerules._base.plugin_output import prints_to_stderr
from tablerules._base.value_types import CARD, NUMBER, Type
from tablerules._runtime.inference.determinization import Renaming
from tablerules._runtime.model.slots import COUNTS, EVENTS, WORK, Slots, spend
from tablerules._runtime.plugin_host import offers
from tablerules._runtime.plugin_host.conversion import cards_of, from_plugin, seat_of, to_plugin
from tablerules._runtime.plugin_host.offers import PluginChoice, PluginMove
from tablerules._runtime.plugin_host.plugin_table import Access, PassThroughError, PluginTable, Use, Watch
from tablerules._runtime.primitives import moves
from tablerules._runtime.primitives.answers import announce
from tablerules._runtime.primitives.moves import AskSite, Offer
from tablerules.plugin import Answer, Ask, Phase, Then

_ENGINE = Path(__file__).parents[2]


Given = tuple[int, str, tuple[tuple[str, Any, Type], ...], bool]
"""An answer: a seat, a word, each choice's name, value and type, and whether the plugin is to get them as a dict."""


class Call(NamedTuple):
    """One call of a method of a plugin's step or phase."""

    method: str
    args: tuple[Any, ...] = ()
    answers: tuple[Given, ...] = ()


@dataclass(frozen=True)
class Question:
    """What a phase has asked, in a form that is safe to keep in a slot."""

    moves: Mapping[int, tuple[PluginMove, ...]]
    then: str
    sealed: bool
    again: tuple[Use, int | None, Call] | None = field(default=None, compare=False, repr=False)
    """The call that asked it, with its `me`, if that changed nothing and so can be made again."""

    def __hash__(self) -> int:
        return hash((*self.moves.items(), self.then))

    @property
    def is_race(self) -> bool:
        return len(self.moves) > 1 and not self.sealed

    def offers(self, seat: int) -> list[Offer]:
        return [offers.offer(move) for move in self.moves[seat]]

    def renamed(self, renaming: Renaming) -> Question:
        """The question with its cards mapped to those of a sample."""

        def rename(choice: PluginChoice) -> PluginChoice:
            if not choice.type.holds(CARD) or not isinstance(choice.values, tuple):
                return choice
            return choice._replace(values=tuple(renaming(card, CARD) for card in choice.values))

        def rename_answer(seat: int, word: str, chosen: Any, by_name: bool) -> Given:
            return seat, word, tuple((name, renaming(value, kind), kind) for name, value, kind in chosen), by_name

        moves = {
            seat: tuple(move._replace(choices=tuple(map(rename, move.choices))) for move in each)
            for seat, each in self.moves.items()
        }
        if self.again is None:
            return replace(self, moves=moves)
        use, me, made = self.again
        answers = tuple(rename_answer(*each) for each in made.answers)
        return replace(self, moves=moves, again=(use, me, made._replace(answers=answers)))

    def afresh(self, v: Slots, seat: int) -> Question:
        """The question in the seat's sample, where what others are offered must follow from what they now hold."""
        if self.again is None or self.moves.keys() <= {seat}:
            return self
        scratch = v[:]
        scratch[EVENTS] = scratch[COUNTS] = None
        try:
            asked = run_through(scratch, *self.again)
        except PlayFault:  # A guess at what is hidden may be one that the phase never meets.
            return self
        if asked is None or asked.again is None:
            return self
        theirs = {who: each for who, each in asked.moves.items() if who != seat and who in self.moves}
        # A seat that is being asked must keep a move, or the sample could not be played on.
        able = {who: each for who, each in theirs.items() if any(move.is_possible() for move in each)}
        return replace(self, moves={**self.moves, **able})


def run_step(v: Slots, use: Use, me: int | None) -> None:
    run_through(v, use, me, Call("run"))


def advance(v: Slots, use: Use, me: int | None, site: AskSite) -> Question | None:
    """Start a phase, or resume it with the answers. Returns its next question, or None if it has ended."""
    return run_through(v, use, me, next_call(v, use, site))


def next_call(v: Slots, use: Use, site: AskSite) -> Call:
    """The call that a phase is due, which takes the answers out of their slot."""
    question, answers = v[site.question], []
    if question is None:
        return Call("start")
    if not use.has_triggers:
        announce_answers(v, site)
    for seat, offer, values in v[site.answers]:
        move = next(each for each in question.moves[seat] if each.word == offer.rule.name)
        chosen = tuple((choice.name, value, choice.type) for choice, value in zip(move.choices, values, strict=True))
        answers.append((seat, move.word, chosen, move.by_name))
    v[site.answers] = ()
    return Call(question.then, (), tuple(answers))


def announce_answers(v: Slots, site: AskSite) -> None:
    """Log the moves. Sealed answers stay sealed: it is for the phase to say what it will of them."""
    if v[EVENTS] is not None and v[site.answers] and not v[site.question].sealed:
        for seat, offer, values in v[site.answers]:
            announce(v, seat, offer.rule, values)


def wait(v: Slots, site: AskSite) -> bool:
    """Stop for the answers, if anybody can give one. If not, the work goes on counting, so that a loop is caught."""
    work = v[WORK]
    if moves.wait(v, site, tuple(v[site.question].moves)):
        return True
    v[WORK] = work
    return False


def run_through(v: Slots, use: Use, me: int | None, first: Call, watch: Watch | None = None) -> Question | None:
    """Make a call, and each that it leads to by `Then`."""
    made: Call | Question | None = first
    changed = False
    while isinstance(made, Call):
        made = run_once(reach := Access(v, watch), use, me, made)
        changed |= reach.changed
    return made if made is None or changed else Question(made.moves, made.then, made.sealed, (use, me, first))


def run_once(reach: Access, use: Use, me: int | None, made: Call) -> Call | Question | None:
    """Call one method. Gives the call that it goes on to, or what it asks, or None if it has ended."""
    v, method = reach.slots, made.method
    assert v is not None
    answers = {}
    for seat, word, chosen, by_name in made.answers:
        values = {name: to_plugin(v, value, kind) for name, value, kind in chosen}
        answers[seat] = Answer(word, values if by_name else next(iter(values.values()), None))
    table = PluginTable(reach, use, me, answers)

    def run() -> Call | Question | None:
        spend(v, 1_000)
        ask = getattr(use.code, method)(table, *made.args)
        if ask is None or reach.ended:
            return None
        if isinstance(ask, Then):
            return Call(_method(use, ask.method, "Then"), ask.args, made.answers)
        if not isinstance(use.code, Phase):
            raise PlayFault(f"`{method}` gave {reprlib.repr(ask)}; a step gives None, and only a phase can ask")
        if not isinstance(ask, Ask):
            raise PlayFault(f"`{method}` gave {reprlib.repr(ask)}; a phase gives an Ask, or None to end")
        then = _method(use, ask.then, "Ask")
        offered = {seat_of(v, seat): offers.converted(v, each, use.moves) for seat, each in ask.offers.items()}
        for seat, each in offered.items():
            if ask.sealed and not any(move.is_possible() for move in each):
                raise PlayFault(f"seat {seat} must answer its sealed Ask, but has no legal move", "no move")
        return Question(offered, then, bool(ask.sealed))

    try:
        return _guarded(run, use.name, use.plugin)
    finally:
        reach.slots = None  # They may now be committed, and shared by copies, so nothing may write to them again.


def _method(use: Use, name: str, named_by: str) -> str:
    if not callable(getattr(use.code, name, None)):
        raise PlayFault(f"its {named_by} goes on with `{name}`, and it has no such method")
    return name


def call(v: Slots, code: Callable[..., Any], names: tuple[str, str], kinds: Sequence[Type], *args: Any) -> Any:
    """Call a plugin's function. The last of `kinds` is the type that it gives."""
    spend(v, 20)
    given = [to_plugin(v, arg, kind) for arg, kind in zip(args, kinds, strict=False)]
    return _guarded(lambda: from_plugin(v, code(*given), kinds[-1]), *names)


def parts(
    v: Slots, code: Callable[..., Any], names: tuple[str, str], kinds: Sequence[Type], *args: Any
) -> list[tuple[str, Any, tuple[int, ...]]]:
    """Call the `parts` of a plugin's function, for the words, the number and the cards of each line."""

    def line(words: object, number: Any, cards: Any = ()) -> tuple[str, Any, tuple[int, ...]]:
        if not isinstance(words, str) or number is None:
            raise PlayFault("each of its `parts` is (words, number) or (words, number, cards)")
        return words, from_plugin(v, number, NUMBER), cards_of(v, cards)

    given = [to_plugin(v, arg, kind) for arg, kind in zip(args, kinds, strict=False)]
    return _guarded(lambda: [line(*each) for each in code(*given)], *names)


def _guarded(run: Callable[[], Any], name: str, plugin: str) -> Any:
    try:
        with prints_to_stderr:
            return run()
    except PassThroughError as passing:
        raise passing.error from None
    except (Exception, SystemExit) as error:
        reason = str(error) if isinstance(error, PlayFault) else f"{type(error).__name__}: {error}".removesuffix(": ")
        kind = error.kind if isinstance(error, PlayFault) else ""
        raise PlayFault(f"`{name}`, from the plugin {plugin}, failed: {reason}{_line_of(error)}", kind) from error


def _line_of(error: BaseException) -> str:
    """The last line of the plugin's own file that ran, unless it raised a PlayFault on purpose, for players to read."""
    frames = [(Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(path, line) for path, line in frames if not path.is_relative_to(_ENGINE)]
    if not own or (isinstance(error, PlayFault) and own[-1] == frames[-1]):
        return ""
    path, line = next(frame for frame in reversed(own) if frame[0].parent == own[0][0].parent)
    return f" ({path.name}, line {line})"
