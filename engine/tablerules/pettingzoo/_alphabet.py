"""A game's actions: a fixed list of the words, cards, players, piles and small numbers that its moves are made of.

No list can hold every part, since a number may be of any size and a plugin may offer any word. Those are spelt with
digits, after an action that says which kind is coming.
"""

from __future__ import annotations

from collections.abc import Iterator

from tablerules._ai.learning.cells import vocabulary, whose
from tablerules._base.value_types import CARD, FLAG, NUMBER, PILE, PLAYER, Type, plain_text
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.primitives.moves import Placeholder
from tablerules._runtime.primitives.parts import MovePart

SMALL = 20
"""Each whole number from 0 to this is an action of its own."""
DONE, AGAIN, LARGER, NEGATIVE, UNLISTED, END_OF_NUMBER = range(6)
FIRST_DIGIT = 6
_CONTROLS = (
    *("<done>", "<start again>", "<larger number>", "<negative number>", "<unlisted part>", "<end of number>"),
    *(f"<digit {digit}>" for digit in range(10)),
)


class ActionAlphabet:
    """The `names` of the actions of one game, for one number of players.

    Players and piles go by how far to the left of the mover they are, as in an observation.
    """

    def __init__(self, game: CompiledGame, players: int) -> None:
        self._players = players
        self.names = tuple(dict.fromkeys([*_CONTROLS, *_names(game, players)]))
        self._actions = {name: action for action, name in enumerate(self.names) if action >= len(_CONTROLS)}

    def action_named(self, name: str) -> int | None:
        return self._actions.get(name)

    def action_for(self, part: MovePart, seat: int) -> int | None:
        """The action by which the seat chooses this part, if it has one of its own."""
        distance = None if part.owner is None else (part.owner - seat) % self._players
        if part.kind == "player" and distance is not None:
            return self.action_named(whose(distance))
        return self.action_named(_pile_name(distance, part.thing, part.number) if part.kind == "pile" else part.text)


def _names(game: CompiledGame, players: int) -> Iterator[str]:
    """The words of the moves, and then the values of each type that any move has in its text."""
    program = game.program(players, False)
    setup, sites = program.setup, program.sites
    rules = [rule for site in sites for rule in (*site.declared, *(offer.rule for offer in site.offers))]
    yield from (word for rule in rules for part in rule.parts if isinstance(part, str) for word in part.split())
    yield from (word for site in sites for rule in site.declared for word in rule.name.split())
    kinds = {_item(part.type) for rule in rules for part in rule.parts if isinstance(part, Placeholder)}
    is_open = any(site.question for site in sites)  # A plugin may offer moves that it has not declared.
    if kinds or is_open:
        yield from map(str, range(SMALL + 1))
    if CARD in kinds or is_open:
        faces = sorted(setup.faces, key=lambda face: face.order)
        yield from (face.name for face in faces)
        yield from (plain_text(face.rank) for face in faces)
    if kinds - {CARD, FLAG, NUMBER, PILE, PLAYER} or is_open:
        yield from map(plain_text, vocabulary(game.model, setup))
    if FLAG in kinds:
        yield from ("yes", "no")
    if PLAYER in kinds or is_open:
        yield from map(whose, range(players))
    if PILE in kinds:
        spots = (setup.spots[slot] for slot in setup.piles)
        piles = dict.fromkeys((spot.owner is not None, spot.thing.name, spot.number) for spot in spots)
        for is_owned, name, number in piles:
            yield from (_pile_name(distance, name, number) for distance in (range(players) if is_owned else [None]))
    if any(rule.space and rule.types[-1].item for rule in rules):
        yield from "+-*/()"


def _item(kind: Type) -> Type:
    return _item(kind.item) if kind.item else kind


def _pile_name(distance: int | None, name: str, number: int) -> str:
    return ("" if distance is None else f"{whose(distance)}.") + name + f" {number}" * bool(number)
