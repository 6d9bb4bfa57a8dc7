"""Running a plugin's steps, phases and functions against the slots."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from tablerules._errors import PlayFault, suggest
from tablerules._runtime import cards as piles
from tablerules._runtime import dice, events, things, turns
from tablerules._runtime.answers import announce
from tablerules._runtime.functions import bounded, span, spend
from tablerules._runtime.moves import Formula, Hole, MoveRule, Offer, Site
from tablerules._runtime.sampling import Renaming
from tablerules._runtime.setup import Thing
from tablerules._runtime.slots import EVENTS, NEXT, REVERSED, SETUP, Slots
from tablerules._values import CARD, CARDS, FLAG, LABEL, NUMBER, PILE, PLAYER, TEXT, Type
from tablerules.plugin import Answer, Ask, Card, Number, OneOf, Phase, Step


@dataclass
class Reading:
    """An option or rule that a plugin may read."""

    value: Formula
    type: Type
    needs_seat: bool


@dataclass(eq=False)
class Use:
    """One `use` step."""

    name: str
    plugin: str
    code: Phase | Step
    args: dict[str, Any]
    things: dict[str, Thing]
    readings: dict[str, Reading]


@dataclass(frozen=True)
class Question:
    """What a phase has asked, in a form that is safe to keep in a slot. Each choice is its values and their type."""

    moves: Mapping[int, tuple[tuple[str, tuple[Any, ...] | None, Type], ...]]
    then: str
    sealed: bool

    def offers(self, seat: int) -> list[Offer]:
        return [Offer(_rule(*move), (), 0) for move in self.moves[seat]]

    def renamed(self, renaming: Renaming) -> Question:
        moves = {
            seat: tuple((word, some and tuple(renaming(x, kind) for x in some), kind) for word, some, kind in each)
            for seat, each in self.moves.items()
        }
        return Question(moves, self.then, self.sealed)


def _rule(word: str, values: tuple[Any, ...] | None, kind: Type) -> MoveRule:
    if values is None:
        return MoveRule(word, [word])
    hole = Hole({NUMBER: "number", CARD: "card"}.get(kind, "choice"), lambda v, seat, value: value, kind, 0)
    return MoveRule(
        word,
        [f"{word} ", hole],
        [kind],
        candidates=lambda v, seat: [(value,) for value in values],
        sameness="text" if kind == CARD else "never",
        hidden=True,
    )


def start(v: Slots, use: Use, me: int | None) -> Question | None:
    return _run(v, use, me, "start" if isinstance(use.code, Phase) else "run", {})


def resume(v: Slots, use: Use, me: int | None, site: Site) -> Question | None:
    """Sealed answers stay sealed: it is for the phase to say what it will of them."""
    question, answers = v[site.question], {}
    for seat, offer, values in v[site.answers]:
        answers[seat] = Answer(offer.rule.name, outward(v, values[0], offer.rule.types[0]) if values else None)
        if v[EVENTS] is not None and not question.sealed:
            announce(v, seat, offer.rule, values)
    v[site.answers] = ()
    return _run(v, use, me, question.then, answers)


def asked(question: Question) -> tuple[int, ...]:
    return tuple(question.moves)


def _run(v: Slots, use: Use, me: int | None, method: str, answers: dict[int, Answer]) -> Question | None:
    spend(v, 200)
    table = PluginTable(v, use, me, answers)

    def run() -> Question | None:
        ask = getattr(use.code, method)(table)
        if ask is None:
            return None
        if not isinstance(ask, Ask) or not isinstance(use.code, Phase):
            raise PlayFault(f"`{method}` gave {ask!r}; a phase gives an Ask or None, and a step gives None")
        if not callable(getattr(use.code, ask.then, None)):
            raise PlayFault(f"its Ask goes on with `{ask.then}`, and it has no such method")
        moves = {
            inward(v, seat, PLAYER): tuple((word, *_options(v, choice)) for word, choice in offered.items())
            for seat, offered in ask.offers.items()
        }
        return Question(moves, ask.then, ask.sealed)

    return _guarded(run, use.name, use.plugin)


def _options(v: Slots, choice: Number | OneOf | None) -> tuple[tuple[Any, ...] | None, Type]:
    if choice is None:
        return None, NUMBER
    if isinstance(choice, Number):
        return span(v, choice.low, choice.high), NUMBER
    kind = CARD if any(isinstance(value, Card) for value in choice.values) else LABEL
    return tuple(dict.fromkeys(inward(v, value, kind) for value in choice.values)), kind


def call(v: Slots, code: Callable[..., Any], names: tuple[str, str], kinds: Sequence[Type], *args: Any) -> Any:
    """Call a plugin's function. The last of `kinds` is the type that it gives."""
    spend(v, 20)
    given = [outward(v, arg, kind) for arg, kind in zip(args, kinds, strict=False)]
    return _guarded(lambda: inward(v, code(*given), kinds[-1]), *names)


def _guarded(run: Callable[[], Any], name: str, plugin: str) -> Any:
    try:
        return run()
    except Exception as error:
        reason = str(error) if isinstance(error, PlayFault) else f"{type(error).__name__}: {error}"
        raise PlayFault(f"`{name}`, from the plugin {plugin}, failed: {reason}") from error


def outward(v: Slots, value: Any, kind: Type) -> Any:
    """A value as a plugin gets it."""
    if value is None:
        return None
    if kind == PILE:
        return outward(v, v[value], CARDS)
    if kind.item is not None:
        found = tuple(outward(v, item, kind.item) for item in value)
        return dict(zip(kind.keys, found, strict=True)) if kind.keys else found
    if kind == CARD:
        face = v[SETUP].faces[value]
        return Card(face.name, dict(face.attributes), value)
    return value


def inward(v: Slots, value: Any, kind: Type) -> Any:
    """A plugin's value as the slots hold it, once it is seen to be of the right type."""
    if value is None:
        return None
    if kind.item is not None and isinstance(value, Iterable) and not isinstance(value, str | set | frozenset):
        items = [value.get(key) for key in kind.keys] if kind.keys and isinstance(value, Mapping) else value
        return tuple(inward(v, item, kind.item) for item in items)
    number = isinstance(value, int | Fraction) and not isinstance(value, bool)
    if kind == CARD and isinstance(value, Card) and 0 <= value._token < len(v[SETUP].faces):
        return value._token
    if kind in (NUMBER, LABEL) and number:
        return bounded(value)
    is_seat = number and isinstance(value, int) and 0 <= value < v[SETUP].players
    if {PLAYER: is_seat, FLAG: isinstance(value, bool)}.get(kind, kind in (TEXT, LABEL) and isinstance(value, str)):
        return value
    raise PlayFault(f"{value!r} is not {kind}")


class PluginTable:
    """The `Table` of `tablerules.plugin`, which documents it."""

    def __init__(self, v: Slots, use: Use, me: int | None, answers: dict[int, Answer]) -> None:
        self._v, self._use = v, use
        self.args, self.me, self.answers = copy.deepcopy(use.args), me, answers
        self.players: int = v[SETUP].players

    @property
    def seats(self) -> tuple[int, ...]:
        return turns.still_in(self._v)

    def _find(self, name: str, seat: int | None, *kinds: str) -> tuple[Thing, int]:
        things = {name: thing for name, thing in self._use.things.items() if thing.kind in kinds}
        if name not in things:
            known = [*things, *(self._use.readings if len(kinds) > 2 else ())]
            what = " or ".join(kinds) if len(kinds) < 3 else "thing, option or rule"
            raise PlayFault(f"the game has no {what} called `{name}`; {suggest(str(name), known, 'names')}")
        thing = things[name]
        return thing, thing.slot + (self._whose(name, seat) if thing.per_player else 0)

    def _whose(self, name: str, seat: int | None) -> int:
        if seat is None and self.me is None:
            raise PlayFault(f"each player has their own `{name}`, so it needs a seat")
        return inward(self._v, self.me if seat is None else seat, PLAYER)

    def _seats(self, seats: Iterable[int] | None) -> list[int] | None:
        return None if seats is None else [inward(self._v, seat, PLAYER) for seat in seats]

    def get(self, name: str, seat: int | None = None) -> Any:
        v = self._v
        if reading := self._use.readings.get(name):
            return outward(v, reading.value(v, self._whose(name, seat) if reading.needs_seat else 0), reading.type)
        thing, slot = self._find(name, seat, "variable", "dice", "pile")
        return outward(
            v, slot if thing.kind == "pile" else turns.next_player(v) if slot == NEXT else v[slot], thing.type
        )

    def set(self, name: str, value: Any, seat: int | None = None) -> None:
        v = self._v
        thing, slot = self._find(name, seat, "variable", "dice")
        value = inward(v, value, thing.type)
        if slot == REVERSED:
            turns.set_reversed(v, value)
        elif thing.listed:
            things.assign(v, slot, dice.turn(v, slot, value) if thing.kind == "dice" else value)
        else:
            v[slot] = value

    def roll(self, name: str, seat: int | None = None, *, by: int | None = None) -> Any:
        _, slot = self._find(name, by if seat is None else seat, "dice")
        dice.roll(self._v, slot, self.me if by is None else inward(self._v, by, PLAYER))
        return self._v[slot]

    def shuffle(self, name: str, seat: int | None = None) -> None:
        piles.shuffle(self._v, self._find(name, seat, "pile")[1])

    def move(self, cards: Iterable[Card], to: str, seat: int | None = None) -> None:
        piles.move(self._v, inward(self._v, cards, CARDS), self._find(to, seat, "pile")[1])

    def reveal(self, cards: Iterable[Card], to: Iterable[int] | None = None) -> None:
        piles.reveal(self._v, inward(self._v, cards, CARDS), self._seats(to))

    def say(self, text: str, to: Iterable[int] | None = None) -> None:
        audience = events.audience(self._v, self._seats(to))
        if self._v[EVENTS] is not None:
            events.record(self._v, "say", self.me, str(text), audience)

    def name(self, seat: int) -> str:
        return events.who(inward(self._v, seat, PLAYER))
