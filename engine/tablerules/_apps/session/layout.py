"""Turns a view (what some seats know) into a `Board`, guided by the ruleset's things and its `layout` hints."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tablerules._apps.session.screen import Board, BoardItem, Piece, PlayerPanel
from tablerules._base.text import listed
from tablerules._base.value_types import CARD, CARDS, FLAG, NUMBERS, PILE, PLAYER, Type, plain_text
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.model.setup import Face, Thing
from tablerules._runtime.model.sight import NOBODY
from tablerules._runtime.state.position import Position
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Scalar

_SPREAD = 13
"""A face-up pile with more cards than this shows only those on top."""
_SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
View = dict[str, Any]


@dataclass(frozen=True)
class LayoutHints:
    """How the ruleset's `layout` section, or a plugin, asks for one thing to be shown."""

    columns: int = 0
    shows: str = ""
    only_top: bool = False
    hide: bool = False
    sorted: bool = False


def common_view(now: Position, seats: Sequence[int]) -> View:
    """The intersection of these seats' views: whatever they don't all know is None."""
    view = now.view(seats[0])
    hands = {thing.name for thing in now.program.setup.things if thing.is_hand}
    rows = {thing.name for thing in now.program.setup.things if thing.row}
    for other in map(now.view, seats[1:]):
        for ours, theirs in zip([view["table"], *view["players"]], [other["table"], *other["players"]], strict=True):
            for name, value in ours.items():
                common = _common_hand if name in hands else _common
                ours[name] = list(map(common, value, theirs[name])) if name in rows else common(value, theirs[name])
    return view


def open_view(now: Position) -> View:
    """The view for playing with open hands: each player's own things are as that player sees them."""
    everybody = range(len(now.names))
    return {**common_view(now, everybody), "players": [now.view(seat)["players"][seat] for seat in everybody]}


def _common(ours: Any, theirs: Any) -> Any:
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return list(map(_common, ours, theirs))
    return ours if ours == theirs else None


def _common_hand(ours: list[Any], theirs: list[Any]) -> list[Any]:
    known = list((Counter(filter(None, ours)) & Counter(theirs)).elements())
    return known + [None] * (len(ours) - len(known))


class Layout:
    """How one game's things look: builds its boards, and puts its cards, piles and values into words."""

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        model, document = compiled(game).model, compiled(game).ruleset.document
        self.names, self.things = names, {thing.name: thing for thing in model.things.values() if thing.listed}
        own = [(key.text, hints) for key, hints in access.definitions(document, "layout")]
        self._hints = {
            name: LayoutHints(
                access.integer(hints["columns"], "`columns`") if "columns" in hints else 0,
                access.text(hints, "shows"),
                access.flag(hints, "only_top"),
                access.flag(hints, "hide"),
                access.flag(hints, "sorted"),
            )
            for name, hints in (*model.plugin_layout.items(), *own)
        }
        self._faces = {face.name: face for deck in model.decks.values() for face in deck.faces}
        self.cards = {name: _card(face) for name, face in self._faces.items()}
        self.suits_matter = any(
            _mentions(game, part, r"\.suit\b|\bsuit_runs\(") for part in ("rules", "phases", "moves", "triggers")
        )
        # A thing that is itself the score needs no second column.
        self._score = next(
            (
                thing
                for thing in self.things.values()
                if "series" not in document
                and _mentions(game, "score", rf"^me\.(team\.)?{re.escape(thing.name)}$", only=True)
            ),
            None,
        )

    def hints(self, name: str) -> LayoutHints:
        return self._hints.get(name, LayoutHints())

    def piece(self, card: str | None, pile: str) -> Piece:
        """How a card looks in the named pile. An unknown card (None) is a back."""
        if card is None:
            return Piece("back")
        shown = self._faces[card].read(self.hints(pile).shows) if self.hints(pile).shows else None
        return self.cards[card] if shown is None else Piece("card", plain_text(shown), card=card)

    def board(self, view: View, reader: int | None) -> Board:
        """The board, from a view. The reader's own hand is set apart."""
        things = [thing for thing in self.things.values() if not self.hints(thing.name).hide]
        shared = [thing for thing in things if not thing.per_player and _ever_seen(thing, [view["table"]])]
        own = [t for t in things if t.per_player and t is not self._score and _ever_seen(t, view["players"])]
        hands = [
            t for t in own if t.sight.private and t.kind != "variable" and not (t.row or self.hints(t.name).columns)
        ]
        # A second hand, such as cards on their way to somebody, takes room only while it holds anything.
        spare = hands[0 if any(self.hints(thing.name).columns for thing in own) else 1 :]
        idle = [thing for thing in spare if not any(player[thing.name] for player in view["players"])]
        own, hands = ([thing for thing in some if thing not in idle] for some in (own, hands))
        return Board(
            tuple(self._shown(t, view["table"][t.name]) for t in shared if t.type != FLAG or view["table"][t.name]),
            tuple(self._player(view, seat, own, hands, seat == reader) for seat in range(len(self.names))),
            () if reader is None else tuple(self._held(t, view["players"][reader][t.name]) for t in hands),
            _label(self._score) if self._score else "Score",
        )

    def _player(self, view: View, seat: int, things: list[Thing], hands: list[Thing], reading: bool) -> PlayerPanel:
        has = view["players"][seat]
        tags = [thing.label for thing in things if thing.type == FLAG and has[thing.name]]
        mates = [self.names[each] for team in view.get("teams", ()) if seat in team for each in team if each != seat]
        tags += [f"with {listed(mates)}"] * bool(mates)
        tags += ["dealer"] * (seat == view.get("dealer"))
        tags += ["sits out"] if seat in view.get("sitting_out", ()) else ["out"] * (seat in view["out"])
        tags += ["misses a turn"] * (view["skips"][seat] > 0)
        items = [
            self._counted(thing, has[thing.name], reading) if thing in hands else self._shown(thing, has[thing.name])
            for thing in things
            if thing.type != FLAG
        ]
        score, moving, won = str(view["scores"][seat]), seat in view["actors"], seat in view["winners"]
        return PlayerPanel(self.names[seat], score, tuple(items), tuple(tags), moving, won, reading)

    def _held(self, thing: Thing, value: Any) -> BoardItem:
        """The reader's own hand, sorted."""
        if thing.kind == "dice":
            return self._shown(thing, sorted(value) if isinstance(value, list) else value)
        pieces = tuple(self.piece(card, thing.name) for card in self.in_order(value))
        return _item(thing, pieces or (Piece("gap"),))

    def in_order(self, cards: Sequence[str | None]) -> list[str | None]:
        """Sort cards as a person would hold them: by suit only in a game that cares about suits."""
        suits = list(dict.fromkeys(face.attributes.get("suit") for face in self._faces.values()))

        def key(card: str | None) -> tuple[int, ...]:
            if card is None:
                return (len(suits),)
            face = self._faces[card]
            suit = suits.index(face.attributes.get("suit")) if self.suits_matter else 0
            return (suit, max(face.counts_as, default=0), face.order)

        return sorted(cards, key=key)

    def _counted(self, thing: Thing, value: Any, held: bool) -> BoardItem:
        """A hand as the others see it: how many, and whatever is known of it."""
        every = value if isinstance(value, list) else [value]
        known = [] if held else [each for each in every if each is not None]
        known = known if thing.kind == "dice" else self.in_order(known)
        rest = len(every) - len(known)
        one, many = ("die", "dice") if thing.kind == "dice" else ("card", "cards")
        text = f"+{rest}" if known else f"{rest} {one if rest == 1 else many}"
        pieces = [Piece("die", str(x)) if thing.kind == "dice" else self.piece(x, thing.name) for x in known]
        return _item(thing, tuple(pieces), text if rest else "", unseen=rest)

    def _shown(self, thing: Thing, value: Any) -> BoardItem:
        if thing.row:
            piles = [
                replace(self._pile(thing, cards), label=thing.label_of(number).capitalize(), number=number)
                for number, cards in enumerate(value, 1)
                if cards
            ]
            return _item(thing, piles=tuple(piles))
        if thing.kind == "pile":
            return self._pile(thing, value)
        if thing.kind == "dice":
            faces = value if isinstance(value, list) else [] if value == 0 else [value]
            dice = tuple(Piece("die", "?" if face is None else str(face)) for face in faces)
            return _item(thing, dice or (Piece("no die"),))
        if thing.type.keys and thing.type.item:
            cells = value or dict.fromkeys(map(plain_text, thing.type.keys))
            item = thing.type.item
            return _item(thing, entries=tuple((key, self.words(each, item)) for key, each in cells.items()))
        if thing.type == CARDS and value and len(value) <= _SPREAD:
            return _item(thing, tuple(self.piece(card, thing.name) for card in value))
        if thing.type == NUMBERS and value and len(value) <= _SPREAD:
            return _item(thing, tuple(Piece("card", plain_text(number)) for number in value))
        return _item(thing, text=self.words(value, thing.type))

    def _pile(self, thing: Thing, cards: list[str | None]) -> BoardItem:
        hints = self.hints(thing.name)
        pieces = [self.piece(card, thing.name) for card in (self._as_laid(cards) if hints.sorted else cards)]
        if hints.columns > 0 and not hints.only_top:
            pieces = [Piece("back", str(at)) if each.kind == "back" else each for at, each in enumerate(pieces, 1)]
            columns = min(hints.columns, 100)
            pieces += [Piece("gap")] * (-len(pieces) % columns if pieces else columns)
            return _item(thing, tuple(pieces), columns=columns)
        if not cards:
            return _item(thing, (Piece("gap"),))
        if hints.only_top or not any(cards) or len(cards) > _SPREAD:
            top = 1 if hints.only_top or not any(cards) else 3
            return _item(thing, tuple(pieces[-top:]), count=len(cards))
        return _item(thing, tuple(pieces))

    def _as_laid(self, cards: list[str | None]) -> list[str | None]:
        """Sort a meld lowest first, with wild cards in its gaps.

        A card with several values takes whichever brings it nearest to the others.
        """
        values = {card: self._faces[card].counts_as for card in cards if card and not self._faces[card].read("wild")}
        values = {card: each for card, each in values.items() if each}

        def laid_from(low: int) -> dict[str | None, int]:
            return {card: min((x for x in each if x >= low), default=max(each)) for card, each in values.items()}

        ways = map(laid_from, sorted({x for each in values.values() for x in each}))
        at = min(ways, key=lambda way: max(way.values()) - min(way.values()), default={})
        laid, loose = list[str | None](), [card for card in cards if card not in at]
        for card in sorted((card for card in cards if card in at), key=at.__getitem__):
            gap = max(0, at[card] - at[laid[-1]] - 1) if laid else 0
            laid, loose = [*laid, *loose[:gap], card], loose[gap:]
        return laid + loose

    def words(self, value: Any, kind: Type) -> str:
        """A value from a view or an event, in words."""
        if value is None:
            return ""
        if kind.item is not None:
            items = value.values() if isinstance(value, Mapping) else value
            return (", " if kind.item == PLAYER else " ").join(
                self.words(item, kind.item) or "?" * (kind.item == CARD) for item in items
            )
        if kind == PILE:
            return self.place(value["pile"], value["owner"], value.get("number", 0))
        return self.names[value] if kind == PLAYER else plain_text(value)

    def place(self, name: str, owner: int | None, number: int = 0) -> str:
        """A pile's name in a sentence, such as "the stock" or "Mia's hand"."""
        if number:
            return ("" if owner is None else f"{self.names[owner]}'s ") + self.things[name].label_of(number)
        label = self.things[name].label if name in self.things else name
        return f"the {label}" if owner is None else f"{self.names[owner]}'s {label}"


def _card(face: Face) -> Piece:
    suit, colour = str(face.attributes.get("suit", "")), str(face.attributes.get("colour", ""))
    if suit in _SUITS and face.name == f"{face.rank}{_SUITS[suit]}":
        return Piece("card", str(face.rank), suit, colour, face.name)
    return Piece("card", face.name, colour=colour or suit, card=face.name)


def _item(thing: Thing, pieces: tuple[Piece, ...] = (), text: str = "", **more: Any) -> BoardItem:
    return BoardItem(_label(thing), pieces, text, thing=thing.name, **more)


def _label(thing: Thing) -> str:
    return thing.label[:1].upper() + thing.label[1:]


def _ever_seen(thing: Thing, places: list[dict[str, Any]]) -> bool:
    """A secret variable is left out until it is shown."""
    return thing.kind != "variable" or thing.sight != NOBODY or any(p[thing.name] is not None for p in places)


def _mentions(game: Game, section: str, pattern: str, only: bool = False) -> bool:
    """Whether a formula in the section fits the pattern; with `only`, the formula that the section itself is."""
    node = compiled(game).ruleset.document.get(section)
    if node is None:
        return False
    nodes = [getattr(node, "entries", {}).get("is", node)] if only else access.walk(node)
    return any(isinstance(each, Scalar) and re.search(pattern, each.text) for each in nodes)
