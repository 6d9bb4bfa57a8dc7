"""The entry points by which compiled code calls a plugin's steps, phases and functions.

A phase keeps no state of its own. When it asks, its `Ask` is stored in a slot as a `Question`, and once that is
answered the method that it names is called. So a game can be copied or sampled in the middle of a phase.
"""

from __future__ import annotations

import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from tablerules._base.errors import PlayFault
from tablerules._base.value_types import CARD, Type
from tablerules._runtime.inference.determinization import Renaming
from tablerules._runtime.model.slots import COUNTS, EVENTS, WORK, Slots, spend
from tablerules._runtime.plugin_host import offers
from tablerules._runtime.plugin_host.conversion import from_plugin, seat_of, to_plugin
from tablerules._runtime.plugin_host.offers import PluginChoice
from tablerules._runtime.plugin_host.plugin_table import Access, PassThroughError, PluginTable, Use
from tablerules._runtime.primitives import moves
from tablerules._runtime.primitives.answers import announce
from tablerules._runtime.primitives.moves import AskSite, Offer
from tablerules.plugin import Answer, Ask, Phase

_ENGINE = Path(__file__).parents[2]


class _Call(NamedTuple):
    """One call of a plugin's method. Each answer is a seat, a word, a value and the value's type."""

    use: Use
    me: int | None
    method: str
    answers: tuple[tuple[int, str, Any, Type], ...] = ()


@dataclass(frozen=True)
class Question:
    """What a phase has asked, in a form that is safe to keep in a slot."""

    moves: Mapping[int, tuple[PluginChoice, ...]]
    then: str
    sealed: bool
    again: _Call | None
    """The call that asked it, if that changed nothing and so can be made again."""

    def offers(self, seat: int) -> list[Offer]:
        return [offers.offer(choice) for choice in self.moves[seat]]

    def renamed(self, renaming: Renaming) -> Question:
        """The question with its cards mapped to those of a sample."""

        def rename(choice: PluginChoice) -> PluginChoice:
            if not choice.type.holds(CARD) or not isinstance(choice.values, tuple):
                return choice
            return choice._replace(values=tuple(renaming(card, CARD) for card in choice.values))

        again = self.again and self.again._replace(
            answers=tuple((seat, word, renaming(value, kind), kind) for seat, word, value, kind in self.again.answers)
        )
        return replace(self, moves={seat: tuple(map(rename, each)) for seat, each in self.moves.items()}, again=again)

    def afresh(self, v: Slots, seat: int) -> Question:
        """The question in the seat's sample, where what others are offered must follow from what they now hold."""
        if self.again is None or self.moves.keys() <= {seat}:
            return self
        scratch = v[:]
        scratch[EVENTS] = scratch[COUNTS] = None
        try:
            asked = _run(scratch, self.again)
        except PlayFault:  # A guess at what is hidden may be one that the phase never meets.
            return self
        if asked is None or asked.again is None:
            return self
        theirs = {who: each for who, each in asked.moves.items() if who != seat and who in self.moves}
        # A seat that is being asked must keep a move, or the sample could not be played on.
        able = {who: each for who, each in theirs.items() if any(choice.is_possible() for choice in each)}
        return replace(self, moves={**self.moves, **able})


def run_step(v: Slots, use: Use, me: int | None) -> None:
    _run(v, _Call(use, me, "run"))


def advance(v: Slots, use: Use, me: int | None, site: AskSite) -> Question | None:
    """Start a phase, or resume it with the answers. Returns its next question, or None if it has ended.

    Sealed answers stay sealed: it is for the phase to say what it will of them.
    """
    question, answers = v[site.question], []
    if question is None:
        return _run(v, _Call(use, me, "start"))
    for seat, offer, values in v[site.answers]:
        rule = offer.rule
        answers.append((seat, rule.name, values[0], rule.types[0]) if values else (seat, rule.name, None, CARD))
        if v[EVENTS] is not None and not question.sealed:
            announce(v, seat, rule, values)
    v[site.answers] = ()
    return _run(v, _Call(use, me, question.then, tuple(answers)))


def wait(v: Slots, site: AskSite) -> bool:
    """Stop for the answers, if anybody can give one. If not, the work goes on counting, so that a loop is caught."""
    work = v[WORK]
    if moves.wait(v, site, tuple(v[site.question].moves)):
        return True
    v[WORK] = work
    return False


def _run(v: Slots, made: _Call) -> Question | None:
    use, method = made.use, made.method
    answers = {seat: Answer(word, to_plugin(v, value, kind)) for seat, word, value, kind in made.answers}
    reach = Access(v)
    table = PluginTable(reach, use, made.me, answers)

    def run() -> Question | None:
        spend(v, 1_000)
        ask = getattr(use.code, method)(table)
        if ask is None or reach.ended:
            return None
        if not isinstance(use.code, Phase):
            raise PlayFault(f"`run` gave {reprlib.repr(ask)}; a step gives None, and only a phase can ask")
        if not isinstance(ask, Ask):
            raise PlayFault(f"`{method}` gave {reprlib.repr(ask)}; a phase gives an Ask, or None to end")
        if not callable(getattr(use.code, ask.then, None)):
            raise PlayFault(f"its Ask goes on with `{ask.then}`, and it has no such method")
        offered = {seat_of(v, seat): offers.choices(v, each, use.moves) for seat, each in ask.offers.items()}
        for seat, each in offered.items():
            if ask.sealed and not any(choice.is_possible() for choice in each):
                raise PlayFault(f"seat {seat} must answer its sealed Ask, but has no legal move", "no move")
        return Question(offered, ask.then, bool(ask.sealed), None if reach.changed else made)

    try:
        return _guarded(run, use.name, use.plugin)
    finally:
        reach.slots = None  # They may now be committed, and shared by copies, so nothing may write to them again.


def call(v: Slots, code: Callable[..., Any], names: tuple[str, str], kinds: Sequence[Type], *args: Any) -> Any:
    """Call a plugin's function. The last of `kinds` is the type that it gives."""
    spend(v, 20)
    given = [to_plugin(v, arg, kind) for arg, kind in zip(args, kinds, strict=False)]
    return _guarded(lambda: from_plugin(v, code(*given), kinds[-1]), *names)


def _guarded(run: Callable[[], Any], name: str, plugin: str) -> Any:
    try:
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
