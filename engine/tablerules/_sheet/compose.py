"""A sheet's sections, in the order in which a guest needs them."""

from __future__ import annotations

from tablerules._errors import listed
from tablerules._game.game import Game
from tablerules._merge.layers import Layer
from tablerules._read import access
from tablerules._read.nodes import Map, Scalar, plain
from tablerules._sheet.actions import part_name
from tablerules._sheet.content import Item, Label, Section, Sheet, Table, Typed, listing
from tablerules._sheet.definitions import Definitions
from tablerules._sheet.english import capital, counted, label
from tablerules._sheet.equipment import Equipment
from tablerules._sheet.formulas import Context
from tablerules._sheet.links import FLOW, Key, reach
from tablerules._values import plain_text

_GAME = ("phases", "game")
_KINDS = {"phases": "the part of play", "moves": "the move", "rules": "the rule", "triggers": "the rule"}


def compose(game: Game, players: int | None) -> Sheet:
    sections = [section for section in _Composer(game, players).sections() if section.blocks]
    for section in sections:
        for block in section.blocks:
            if isinstance(block, Item):
                block.unmark()
    house = [layer.title for layer in game._ruleset.layers[1:]]
    count = counted(players, "player") if players else player_counts(game)
    return Sheet(game.title, f"For {count}{', with ' * bool(house)}{listed(house)}.", sections)


def player_counts(game: Game) -> str:
    least, most = game.players[0], game.players[-1]
    return counted(least if least == most else f"{least} to {most}", "player")


class _Composer:
    def __init__(self, game: Game, players: int | None) -> None:
        self.game, self.players, self.ruleset = game, players, game._ruleset
        self.tell = Definitions(game._model)
        self.steps, self.links, self.prose = self.tell.steps, self.tell.links, self.tell.prose
        self.equipment = Equipment(game, self.steps, players)

    def sections(self) -> list[Section]:
        tell, document = self.tell, self.ruleset.document
        about, setup, play = self._game()
        score = tell.score(document.get("score"), ("score", ""))
        winning = [*tell.winner(document.get("winner"), ("winner", "")), *tell.can_win()]
        if "winner" not in document and score:
            winning.insert(0, Item(["The highest score wins. Ties share the win."]))
        blurb = self.prose.blurb(self.ruleset.game)
        aim = [Item([blurb])] if blurb else [Item(each.words, each.house) for each in (*score, *winning)]
        series, things = self._series(), self.equipment.things()
        phases, moves, anytime = self._parts()
        scoring, terms = self._rules()
        return [
            Section("How our table differs", listing(self._differences()), boxed=True),
            Section("What you need", self.equipment.needs()),
            Section("The aim", [*aim]),
            Section("Setting up", [*things, *([Item(["To begin:"], items=setup, ordered=True)] if setup else [])]),
            Section("Play", [*([Item([about])] if about else []), *listing(play, True), *phases, *anytime]),
            Section("The moves", listing(moves)),
            Section("Terms", listing(terms)),
            Section("Scoring", [*score, *listing(scoring)]),
            Section("Winning", [*winning]),
            Section("A series of games", listing(series)),
            Section("Options", self._options()),
            Section("Rulings", self._rulings()),
        ]

    def _game(self) -> tuple[str, list[Item], list[Item]]:
        """The game's own prose, its steps up to the first in which anybody moves, and the rest."""
        node, steps = self.links.nodes[_GAME], self.steps
        steps.told.add(_GAME)
        written = access.items(node["do"])
        first = next((index for index, step in enumerate(written) if steps.asks(step)), 0)
        setup, play = steps.steps(written[:first], Context()), steps.steps(written[first:], Context())
        for when, key in self.links.fired.get(_GAME, ()):
            if (item := steps.trigger(key, "at the end" if when == "after" else "")).words:
                play.append(item) if when == "after" else setup.insert(0, item)
        return self.prose.about(node, _GAME, qualified=False), setup, play

    def _parts(self) -> tuple[list[Item], list[Item], list[Item]]:
        """The phases and moves that are called by name, and the triggers that belong to none of them."""
        steps, phases, moves, anytime = self.steps, [], {}, []
        loose = self.links.of("triggers")
        while True:
            if key := next((key for key in steps.wanted if key not in steps.told), None):
                steps.told.add(key)
                if key[0] == "phases":
                    phases.append(steps.phase(key, Context()))
                else:
                    moves[key] = self.tell.move(key[1], self.links.nodes[key], Context(), key)
            elif loose:
                anytime += self._on_change(loose.pop(0))
            else:
                return phases, [moves[key] for key in self.links.of("moves") if key in moves], anytime

    def _on_change(self, key: Key) -> list[Item]:
        subjects = access.items(self.links.nodes[key].get("after"))
        things = [self.tell.writer.value(each["change"], Context()) for each in subjects if isinstance(each, Map)]
        item = self.steps.trigger(key, f"whenever there is a change to {listed(things, 'or')}") if things else Item([])
        return [item] if item.words else []

    def _rules(self) -> tuple[list[Item], list[Item]]:
        """The rules that the sheet has named: those that the score uses, and the others."""
        writer, told = self.tell.writer, {}
        while pending := [key for key in writer.mentioned if key not in told and key not in self.steps.told]:
            told.update({key: self.tell.rule(key) for key in pending})
        scoring = reach([("score", "")], self.links.uses)
        keys = [key for key in self.links.of("rules") if key in told]
        return [told[key] for key in keys if key in scoring], [told[key] for key in keys if key not in scoring]

    def _series(self) -> list[Item]:
        node, writer = self.links.nodes.get(("series", "")), self.tell.writer
        if node is None:
            return []
        ends = [f"until {writer.condition(node['until'], Context())}"] if "until" in node else []
        if "times" in node:
            ends.append(f"{'at most ' * bool(ends)}{counted(writer.value(node['times'], Context()), 'time')}")
        about = self.prose.about(node, ("series", ""))
        said = f"{about} Play the whole game from a fresh start, {', '.join(ends) or 'again and again'}."
        after = self.steps.steps(node.get("after_game"), Context())
        result = [*self.tell.score(node.get("score"), None), *self.tell.winner(node.get("winner"), None)]
        return [
            Item([said.strip()], self.steps.changed_by(("series", ""))),
            *([Item(["After each game:"], items=after, ordered=True)] if after else []),
            *([Item(["For the series as a whole:"], items=[Item(each.words) for each in result])] if result else []),
        ]

    def _differences(self) -> list[Item]:
        variants = {layer.id: layer for layer in self.ruleset.layers[1:]}
        needed = {name.text for layer in variants.values() for name in layer.names("needs")}
        told: set[str] = set()

        def variant(layer: Layer) -> Item:
            told.add(layer.id)
            about = self.prose.blurb(layer)
            needs = [variants[name.text] for name in layer.names("needs") if name.text in variants]
            items = [] if about else self._changes(layer)
            said = about or ("" if items or needs else "Other house rules leave nothing of it." * bool(layer.about))
            if needs:
                said += f" It switches on {listed(each.title for each in needs)}."
            for each in needs:
                items += [] if each.id in told else [variant(each)]
            return Item([Label(f"{layer.title}."), f" {said.strip()}".rstrip()], items=items)

        found = [variant(layer) for layer in variants.values() if layer.id not in needed]
        for name in self.game.options:
            if (usual := self._usual(name)) != (value := self._value(name)):
                found.append(Item([Label(f"{capital(label(name))}:"), f" {value}, where the usual is {usual}."]))
        return found

    def _changes(self, layer: Layer) -> list[Item]:
        """What a variant with no prose to trust does, as pointers to the marks below."""
        found: dict[Key, str] = {}
        live = set(access.walk(self.ruleset.document))
        for change in self.prose.changes:
            key = self.prose.key_of(change)
            if key and change.layer is layer and (change.how == "removes" or change.node in live):
                whole = len(change.path) <= 2 and change.path[0] != "steps" and change.how in ("adds", "removes")
                found.setdefault(key, change.how if whole else "changes")
        items = []
        for key, how in found.items():
            if key[0] == "options" or (
                how != "removes"
                and key in self.links.nodes
                and key not in self.links.in_play
                and key[0] not in ("dice", "decks")
            ):
                continue
            if how != "removes" and (told := self._in_brief(key)):
                items += told
                continue
            name = {"score": "the score", "winner": "who wins", "series": "the series", "players": "how many can play"}
            what = name.get(key[0]) or {"decks": "the cards", "dice": "the dice"}.get(key[0])
            what = what or f"{_KINDS.get(key[0], 'the')} “{label(key[1])}”"
            items.append(Item([f"{capital(how)} {what}{'' if how == 'removes' else ', as marked below'}."]))
        return items

    def _in_brief(self, key: Key) -> list[Item]:
        """A changed definition as it now stands, if that takes a sentence or two."""
        node = self.links.nodes.get(key)
        if key == ("rules", "can_win"):
            items = self.tell.can_win()
        elif key[0] == "rules":
            items = [self.tell.rule(key)]
        elif key[0] == "triggers" and node:
            subjects = [(when, each) for when in ("before", "after") for each in self.links.named(node.get(when), FLOW)]
            lead = listed((f"{when} {part_name(each[1])}" for when, each in subjects), "or")
            items = [self.steps.trigger(key, lead)] if lead else self._on_change(key)
        else:
            items = (
                self.tell.score(node, key)
                if key[0] == "score"
                else self.tell.winner(node, key)
                if key[0] == "winner"
                else []
            )
        for item in items:
            item.unmark(tuple(layer.title for layer in self.ruleset.layers))
        return [item for item in items if item.words]

    def _value(self, name: str) -> str:
        option = self.game._model.options[name]
        if not option.per_player:
            return plain_text(option.value)
        values = option.value[: self.players or max(option.given, 1)]
        return plain_text(values[0]) if len(set(option.value)) == 1 else f"{', '.join(map(plain_text, values))} by seat"

    def _usual(self, name: str) -> str:
        """An option's default, in the file that brought it in."""
        changes = (each for each in self.prose.changes if each.path == ("options", name, "default") and each.old)
        first = next((each.old for each in changes), None)
        return plain_text(self.game._model.options[name].default if first is None else plain(first))

    def _options(self) -> list[Item | Table]:
        rows: list[list[str]] = []
        for key in self.links.of("options"):
            node = self.links.nodes[key]
            allowed = listed((each.text for each in access.words(node.get("one_of"), "`one_of`")), "or")
            about = f"{self.prose.about(node, key, qualified=False)} {'One of: ' * bool(allowed)}{allowed}".strip()
            rows.append([Typed(key[1].rpartition(".")[2]), self._value(key[1]), about or capital(label(key[1]))])
        return [Table(["Option", "Value", "Meaning"], rows)] if rows else []

    def _rulings(self) -> list[Item | Table]:
        items = []
        for name, node in self.ruleset.section("rulings").entries.items():
            for each in reversed(list(access.layers(node))):
                if isinstance(each, Scalar) and (text := self.prose.ruling(name, each)):
                    items.append(Item([Label(f"{capital(label(name))}:"), f" {text}"], self.steps.added_by(each)))
        caution = [Item(["Where a house rule says otherwise, follow the house rule."])] if self.prose.changes else []
        return [*caution, *listing(items)] if items else []
