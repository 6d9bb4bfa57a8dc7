"""The moves that a seat is shown, and the move that a typed line means."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, product
from string import ascii_lowercase

from tablerules._apps.session.screen import Menu
from tablerules._base import limits
from tablerules._base.errors import IllegalMove
from tablerules._base.value_types import CARD
from tablerules._runtime.model.slots import WORK, Slots
from tablerules._runtime.primitives import parts
from tablerules._runtime.primitives.choices import Sums
from tablerules._runtime.primitives.moves import MoveRule
from tablerules._runtime.primitives.ranges import NumberRange
from tablerules._runtime.primitives.wording import words_of
from tablerules._runtime.state.move_parser import Ambiguous, MoveParser
from tablerules._runtime.state.position import LegalMove, Position

MOST_LISTED = 200
_SHORT_LIST = 170
"""How many letters the short list may take: about two lines."""


@dataclass(frozen=True)
class MoveGroup:
    """The legal moves of one rule, or the first of them if there are `more`. A puzzle's are never listed."""

    form: str
    about: str
    opening: str
    moves: tuple[str, ...] = ()
    more: bool = False
    puzzle: bool = False
    bounds: str = ""
    """If its one choice is any number in a range, that range."""
    secret: bool = False
    left: str = ""


def is_race(now: Position) -> bool:
    """Whether the game is waiting on a race, in which whoever answers first moves."""
    return bool(now.actors) and now.site.is_race(now.v)


def _rules(now: Position, seat: int) -> list[MoveRule]:
    return [offer.rule for offer in now.site.offered(now.v, seat)] if seat in now.actors else []


def groups(now: Position, seat: int, most: int = MOST_LISTED) -> list[MoveGroup]:
    """The seat's legal moves, in a group for each move rule, listing at most `most` in each."""
    found, v = [], now.v
    try:
        for rule in _rules(now, seat):
            v[WORK] = limits.WORK
            opening = rule.parts[0] if rule.opening and isinstance(rule.parts[0], str) else ""
            if _is_puzzle(now, seat, rule):
                found.append(MoveGroup(rule.form, rule.about, opening, puzzle=True, secret=rule.secret))
            elif legal := list(islice(rule.legal(v, seat), most + 1)):
                if list(rule.types) == [CARD] and not rule.hidden:
                    legal.sort(key=lambda values: _as_held(now, values[0]))
                moves = tuple(rule.text(v, seat, values) for values in legal[:most])
                more, bounds, left = len(legal) > most, _bounds(v, seat, rule), _left(v, seat, rule, opening)
                found.append(MoveGroup(rule.form, rule.about, opening, moves, more, False, bounds, rule.secret, left))
    except Exception as error:
        raise now.explained(error) from error
    return found


def _bounds(v: Slots, seat: int, rule: MoveRule) -> str:
    space = rule.space(v, seat) if rule.space and not (rule.candidates or rule.accepts) else None
    return str(space) if isinstance(space, NumberRange) else ""


def _left(v: Slots, seat: int, rule: MoveRule, opening: str) -> str:
    return f"{opening.strip() or rule.name}: {uses_left(v, seat, rule)}" if rule.left else ""


def uses_left(v: Slots, seat: int, rule: MoveRule) -> str:
    """How often a move that has a limit may still be made, in words."""
    return f"{rule.left(v, seat)} left this {rule.period}" if rule.left else ""


def forced(now: Position, seat: int) -> LegalMove | None:
    """The seat's only legal move, or None if it has a choice. A puzzle always counts as a choice."""
    some = list(islice(now.legal(seat), 2))
    return some[0] if len(some) == 1 and not any(group.puzzle for group in groups(now, seat)) else None


def progress(now: Position, seat: int, given: Sequence[str]) -> parts.PartialMove:
    """What may follow the `given` parts of a move. Nothing may, for a seat that is not to move."""
    try:
        return parts.autocomplete(now.v, now.site, seat, given) if seat in now.actors else parts.PartialMove(None, ())
    except Exception as error:
        raise now.explained(error) from error


def _as_held(now: Position, card: int | None) -> tuple[str, int]:
    if card is None:
        return "", 0
    face = now.program.setup.faces[card]
    return str(face.attributes.get("suit")), max(face.counts_as, default=0)


def _is_puzzle(now: Position, seat: int, rule: MoveRule) -> bool:
    v = now.v
    if not rule.space or (rule.ready and not rule.ready(v, seat)):
        return False
    spaces = (rule.space(v, seat, *before) for before in rule.listed(v, seat)[:1])
    return any(isinstance(space, Sums) and space.is_puzzle(is_race(now)) for space in spaces)


def menu(now: Position, seat: int) -> Menu:
    """The seat's menu: a short list of moves, each with a key that picks it, and a summary of the rest.

    The longest groups are summarised first, until the list is short. Keys are numbers, or letters if a number could be
    mistaken for a move.
    """
    found = groups(now, seat)
    short = sorted((group for group in found if group.moves and not group.more), key=_length)
    while short and len(short[-1].moves) > 1 and sum(map(_length, short)) > _SHORT_LIST:
        short.pop()
    keys: Iterator[str] = map(str, count(1))
    if _takes_numbers(now, found):
        letters = ("".join(key) for size in count(1) for key in product(ascii_lowercase, repeat=size))
        used = {word for group in found for move in group.moves for word in re.findall(r"\w+", move.casefold())}
        keys = filter(lambda key: key not in used and _is_free(now, seat, key), letters)
    return Menu(
        dict(zip(keys, (move for group in found if group in short for move in group.moves), strict=False)),
        tuple(_summary(group) for group in found if group not in short),
        tuple(text for each in found for text in (*[each.opening][: each.more or each.puzzle], *each.moves) if text),
        tuple(group.left for group in found if group.left),
    )


def _takes_numbers(now: Position, found: list[MoveGroup]) -> bool:
    """Whether a number by itself might be typed for a die, a position or the like."""
    firsts = {move.removeprefix(each.opening).partition(" ")[0] for each in found for move in each.moves}
    names = {face.name for face in now.program.setup.faces if not face.name.isdecimal()}
    return any(word[:1].isdecimal() and word not in names for word in firsts) or any(each.puzzle for each in found)


def _is_free(now: Position, seat: int, key: str) -> bool:
    """Whether a key can be used in the menu without being mistaken for a move.

    A puzzle is never tried, since which keys are left out would tell of its answer.
    """
    labels = {str(label).casefold() for face in now.program.setup.faces for label in (face.rank, face.name)}
    if any(_is_puzzle(now, seat, rule) for rule in _rules(now, seat)):
        return key not in labels and not is_move(now, seat, key)
    return not (is_move(now, seat, key) or _short_for(now, seat, key, False))


def _length(group: MoveGroup) -> int:
    return sum(len(move) + 5 for move in group.moves)


def _summary(group: MoveGroup) -> str:
    if group.bounds:
        return f"{group.form} ({group.bounds})"
    example = next((move for move in group.moves if move != group.opening.strip()), "")
    return f"{group.form} (as in {example})" if example else group.form


def is_move(now: Position, seat: int, line: str) -> bool:
    """Whether a line that begins like a command is meant for one of the ruleset's own moves."""
    rules = _rules(now, seat)
    if any(rule.opening and rule.opening[:1] == words_of(line)[:1] for rule in rules):
        return True
    return bool(rules) and _legal(now, seat, line) is not None


def resolve_move(now: Position, seat: int, line: str, suits_matter: bool = False, by_number: bool = False) -> str:
    """The text of the legal move that a typed line means. Raises `IllegalMove` if there is none, or several.

    The line is tried as a move's text, then as a key in the short list, then as a move's choices alone. With
    `by_number`, as scripts need, a list that is keyed by letters can be picked from by number too.
    """
    try:
        return _read(now, seat, line, suits_matter)
    except Ambiguous:
        raise
    except IllegalMove:
        if seat not in now.actors or not line:
            raise
        short = menu(now, seat).short if len(line) < 4 else {}
        if (key := line.casefold()) in short:
            return short[key]
        if line.isdecimal() and "1" in short:
            raise  # Beside a numbered list, a number is nothing else.
        moves = _short_for(now, seat, line, suits_matter)
        if by_number and (keyed := {str(at): key for at, key in enumerate(short, 1)}.get(line)):
            moves.setdefault(short[keyed])
        if len(moves) > 1:
            raise Ambiguous(line, list(moves)) from None
        if moves:
            return next(iter(moves))
        if line[0].isdecimal() and len(openings := _openings(now, seat)) == 1:
            return _read(now, seat, f"{openings[0]} {line}")  # It is refused, for a reason that says more.
        raise


def _openings(now: Position, seat: int) -> list[str]:
    """The first words of the moves that have choices."""
    return list(dict.fromkeys(" ".join(rule.opening) for rule in _rules(now, seat) if rule.opening and rule.types))


def _short_for(now: Position, seat: int, choices: str, suits_matter: bool) -> dict[str, None]:
    """The moves that have just these choices."""
    found: list[str] = []
    for opening in _openings(now, seat):
        try:
            found.append(_read(now, seat, f"{opening} {choices}", suits_matter))
        except IllegalMove as error:
            found += error.moves if isinstance(error, Ambiguous) else ()
    return dict.fromkeys(found)


def _read(now: Position, seat: int, text: str, suits_matter: bool = False) -> str:
    rules = now.program.rules
    return now.chosen(
        lambda v, site, seat: MoveParser(v, seat, text, now.names, suits_matter).move(site, rules), seat
    ).text()


def _legal(now: Position, seat: int, text: str) -> str | None:
    try:
        return _read(now, seat, text)
    except IllegalMove:
        return None
