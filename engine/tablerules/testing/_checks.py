"""Invariants that hold whenever any game waits for a move. Each `check_` function raises `InvariantError` if not."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from tablerules._base.errors import IllegalMove
from tablerules._base.text import listed
from tablerules._base.value_types import plain_text
from tablerules._runtime.model.slots import ACTORS, COUNTS, SETUP, Slots
from tablerules._runtime.state.state import Move, State, choice_of, position_of
from tablerules.plugin import Event

MOST_LISTED = 60
"""There may be millions of moves, so only the first are looked at."""
_MOST_TYPED = 5


class InvariantError(Exception):
    """An invariant has failed. `kind` is a few words, the same for all problems of one sort."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def with_slots(state: State, v: Slots) -> State:
    """A state like this one, but with the slots `v`."""
    return State(replace(position_of(state), v=v, replay=""))


def uncounted(state: State, infers: bool = False) -> State:
    """A copy of the state in which moves add nothing to the coverage counts.

    Unless `infers`, it has no trail of earlier moves, so samples of it skip inference.
    """
    v = position_of(state).v[:]
    v[COUNTS] = None
    return State(replace(position_of(state), v=v, replay="", trail=position_of(state).trail if infers else None))


def snapshot(state: State) -> dict[str, Any]:
    """A snapshot of every thing, hidden or not, for comparing two states. Copies of a card are alike in it."""
    v, setup = position_of(state).v, position_of(state).v[SETUP]
    things = {
        spot.thing.name
        + f" {spot.number}" * bool(spot.number)
        + ("" if spot.owner is None else f" of seat {spot.owner + 1}"): (
            [setup.faces[card].name for card in v[slot]] if spot.thing.kind == "pile" else v[slot]
        )
        for slot, spot in setup.spots.items()
    }
    return {
        "the seats asked": [seat + 1 for seat in v[ACTORS]],
        **things,
        "the winners": [s + 1 for s in state.winners],
    }


def difference(a: Any, b: Any, path: str = "") -> str:
    """Where two unequal values first differ, and how, in words."""
    if isinstance(a, dict) and isinstance(b, dict):
        key = next(key for key in (*a, *b) if a.get(key, ...) != b.get(key, ...))
        return difference(a.get(key), b.get(key), f"{path}, {key}" if path else key)
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b) and a and isinstance(a[0], dict | Event):
        at = next(at for at in range(len(a)) if a[at] != b[at])
        return difference(a[at], b[at], path.removesuffix("players") + f"seat {at + 1}" if path else "")
    if isinstance(a, Event) and isinstance(b, Event) and a.text == b.text:
        return difference(dict(a.data), dict(b.data), f"the details of {_in_words(a)}")
    return f"{path + ': ' if path else ''}{_in_words(a)[:200]} against {_in_words(b)[:200]}"


def _in_words(value: Any) -> str:
    if isinstance(value, list | tuple | dict):
        return ", ".join(map(_in_words, value.values() if isinstance(value, dict) else value)) or "nothing"
    return f'"{value.text}"' if isinstance(value, Event) else "nothing" if value is None else plain_text(value)


def check_same(a: Any, b: Any, kind: str, message: str) -> None:
    """Raise `InvariantError`, with the first difference, unless the two values are equal."""
    if a != b:
        raise InvariantError(kind, f"{message} ({difference(a, b)})")


def check_pieces(state: State) -> None:
    """Check that every card is in exactly one pile, and every die in exactly one group."""
    v, setup = position_of(state).v, position_of(state).v[SETUP]
    cards = [card for slot in setup.piles for card in v[slot]]
    _check_once_each(cards, len(setup.faces), "card", lambda card: setup.faces[card].name)
    if setup.dice:
        groups = [spot for spot in setup.spots.values() if spot.thing.kind == "dice"]
        _check_once_each([die for spot in groups for die in v[spot.dice]], len(setup.dice), "die", lambda die: die + 1)
        for spot in groups:
            if spot.thing.type.item and len(v[spot.slot]) > len(v[spot.dice]):
                raise InvariantError("doubled die", f"`{spot.thing.name}` shows more faces than it has dice")


def _check_once_each(pieces: list[int], number: int, what: str, name: Any) -> None:
    if len(pieces) == len(set(pieces)) == number:
        return
    if doubled := [piece for piece, times in Counter(pieces).items() if times > 1]:
        raise InvariantError(f"doubled {what}", f"the {what} {name(doubled[0])} is in two places")
    raise InvariantError(f"lost {what}", f"the {what} {name(min(set(range(number)) - set(pieces)))} is nowhere")


def first_moves(state: State, seat: int) -> list[str]:
    return [str(move) for move in islice(state.moves(seat), MOST_LISTED)]


def check_moves(state: State, move: Move, rng: Random) -> list[str]:
    """Check that the listed moves are distinct, include `move`, and parse back from their text.

    Only the first `MOST_LISTED` are looked at, and a few of those parsed. Returns the texts looked at.
    """
    seat = choice_of(move).seat
    texts = first_moves(state, seat)
    if not texts:
        raise InvariantError("dead end", f"seat {seat + 1} is asked, but no move is listed")
    if twice := [text for text, times in Counter(texts).items() if times > 1]:
        raise InvariantError(
            "move listed twice", f"`{twice[0]}` is listed twice, so a player can choose only one of them"
        )
    if len(texts) < MOST_LISTED and str(move) not in texts:
        raise InvariantError("move not listed", f"a bot chose `{move}`, which is not among {listed(texts)}")
    for text in rng.sample(texts, min(len(texts), _MOST_TYPED)):
        check_same(
            text, str(parse_legal_move(state, text, seat)), "move misread", f"typing `{text}` makes another move"
        )
    return texts


def parse_legal_move(state: State, text: str, seat: int) -> Move:
    """Parse the text of a move that is known to be legal. A refusal is `InvariantError`."""
    try:
        return Move(position_of(state).read(text, seat))
    except IllegalMove as error:
        raise InvariantError("legal move refused", f"`{text}` is legal, but is refused when typed: {error}") from None


def near_misses(state: State, legal: Sequence[str], rng: Random) -> list[str]:
    """Things to type that may well be refused: other moves, and legal ones with a word changed."""
    rules, faces = position_of(state).program.rules, position_of(state).v[SETUP].faces
    texts = ["no such move", *(" ".join(rule.opening) for rule in rng.sample(rules, min(len(rules), 2)))]
    for text in rng.sample(legal, min(len(legal), 2)):
        start = text.rpartition(" ")[0] or text
        texts += [f"{start} {rng.randint(1, 9)}", *(f"{start} {rng.choice(faces).name}" for _ in range(2) if faces)]
    return texts + [text for _, text in state.history[-2:]]


def verdicts(state: State, seat: int, texts: Sequence[str]) -> dict[str, str]:
    """For each text, the move that it parses as, or "refused: " and the reason."""
    found = {}
    for text in texts:
        try:
            found[text] = position_of(state).read(text, seat).text()
        except IllegalMove as error:
            found[text] = f"refused: {error}"
    return found


def check_refusals(state: State, seat: int, judged: dict[str, str]) -> None:
    """Check that playing a refused move leaves the game as it was. `judged` comes from `verdicts`."""
    before = snapshot(state), state.view(seat), position_of(state).past
    trial = with_slots(state, position_of(state).v[:])
    for text in [text for text, verdict in judged.items() if verdict.startswith("refused: ")][:3]:
        try:
            trial.play(text, seat)
        except IllegalMove:
            if (snapshot(trial), trial.view(seat), position_of(trial).past) == before:
                continue
        raise InvariantError("refusal changes the game", f"`{text}` is refused, and yet the game is not as it was")


def check_copy(state: State, move: Move) -> None:
    """Check that a move in a copy leaves the original alone, and then has the same result in the original."""
    first = with_slots(state, position_of(state).v[:])
    before, second = snapshot(first), first.copy()
    second.play(str(move), choice_of(move).seat)
    check_same(before, snapshot(first), "copy differs", f"`{move}` in a copy changes the original")
    first.play(str(move), choice_of(move).seat)
    for read in (snapshot, lambda each: position_of(each).events(0, since=position_of(state).past)):
        check_same(read(first), read(second), "copy differs", f"`{move}` goes another way in a copy")


def check_json(state: State, seat: int) -> None:
    """Check that a seat's view and latest events survive a round trip through JSON."""
    since = past.before if (past := position_of(state).past) else None
    events = [dict(event.data) for event in position_of(state).events(1 << seat, since=since)]
    for what, value in (("view", state.view(seat)), ("log", events)):
        try:
            back = json.loads(json.dumps(value, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise InvariantError("not JSON", f"seat {seat + 1}'s {what} is not JSON: {error}") from None
        check_same(value, back, "not JSON", f"seat {seat + 1}'s {what} doesn't come back from JSON as it was")
