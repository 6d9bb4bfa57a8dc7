"""A game and its variants, merged into one document."""

from __future__ import annotations

from tablerules._errors import Fault, RulesetError, fault
from tablerules._merge.combine import Combiner
from tablerules._merge.layers import Layer, in_order
from tablerules._merge.shorthand import expanded
from tablerules._merge.steps import Address, Addresses, all_steps, steps_in
from tablerules._read import access
from tablerules._read.nodes import Map, Node, Scalar, Seq

_OWN_KEYS = {
    *("format", "game", "variant", "of", "title", "about"),
    *("needs", "after", "excludes", "requires", "examples", "steps"),
}
_SECTIONS = ("rulings", "options", "decks", "dice", "table", "player", "rules", "phases", "moves", "triggers", "layout")
_NAME_SETS = (("options", "table", "player", "rules"), ("phases", "moves"), ("triggers",))


class Ruleset:
    """The merged `document`, in which every node still has the place, and so the file, that it came from."""

    def __init__(self, game: Layer, variants: list[Layer], decks: list[Layer]) -> None:
        self.layers = in_order(game, variants)
        self.decks = {deck.id: deck for deck in decks}
        self.addresses = Addresses()
        self._combiner = combiner = Combiner(self.layers)
        self.changes, self.removed, self.author = combiner.changes, combiner.removed, combiner.author
        self.faults, self.layer_of = combiner.faults, combiner.layer_of
        full = {layer: expanded(layer.document) for layer in self.layers}
        for layer in self.layers:
            if layer.suits_any:
                _make_private(layer, full)
            self.addresses.stamp(all_steps(full[layer]), layer)
        self.document = full[game]
        for name in (*_SECTIONS, "bots"):
            self.document.put(access.made(name, self.document.place), access.section(self.document, name))
        if "can_win" not in self.section("rules"):
            place = self.document.place
            self.section("rules").put(
                access.made("can_win", place), access.made_map(place, **{"is": access.made(True, place)})
            )
        for variant in self.layers[1:]:
            self._apply(variant, full[variant])
        self._live = self._steps_in_force()
        for variant in self.layers[1:]:
            self._edit_steps(variant, access.section(full[variant], "steps"))
        if any(not each.warning for each in self.faults):
            raise RulesetError(*self.faults)

    @property
    def game(self) -> Layer:
        return self.layers[0]

    def section(self, name: str) -> Map:
        return access.section(self.document, name)

    def spellings(self, name: str, where: Node) -> list[str]:
        """What a name may stand for where it is written: its file's private definition, then the shared one."""
        layer = self.layer_of.get(where.place.source)
        return [f"{layer.id}.{name}", name] if layer and layer.suits_any else [name]

    def steps_at(self, written: Scalar) -> list[Address]:
        """The steps that an address fits, all of them still in the game."""
        found = self.addresses.find(written, self.author(written), self._live)
        for address in found:
            if address not in self._live:
                culprit = next(
                    (c for c in self.changes if c.old and any(n is address.node for n in access.walk(c.old))), None
                )
                who = f"`{culprit.layer.id}`" if culprit else "another variant"
                message = f"{who} has taken the step `{written.text}` out of the game"
                raise fault(message, written.place, also=culprit.node.place if culprit else None)
        return found

    def warn_of_order(self, new: Node, old: Node, reason: str) -> None:
        if self._combiner.unordered(new, old) and self._combiner.unordered(old, new):
            self._combiner.warn_of_order(new, old, reason)

    def _steps_in_force(self) -> set[Address]:
        return {step.tag for _, step in all_steps(self.document)}

    def _apply(self, variant: Layer, document: Map) -> None:
        for name, node in document.entries.items():
            old = self.document.get(name)
            if name in _OWN_KEYS:
                continue
            if name in _SECTIONS:
                self._combiner.merge_into(self.section(name), access.section(document, name), (name,))
            elif name == "bots":
                self._apply_bots(access.section(document, name))
            elif name == "series" and old and (variant.suits_any or self._combiner.unordered(node, old)):
                message = f"`{variant.id}` and `{self.author(old).id}` conflict: each is a series of games"
                self.faults.append(Fault(message, node.place, "play with one of them", old.place))
            else:
                self._combiner.merge_entry(self.document, document.keys[name], node, ())

    def _apply_bots(self, bots: Map) -> None:
        for name, new in bots.entries.items():
            old = self.section("bots").get(name)
            if not (isinstance(old, Seq) and isinstance(new, Seq)):
                self._combiner.merge_entry(self.section("bots"), bots.keys[name], new, ("bots",))
                continue
            added: list[Node] = []
            for line in new.items:
                assert isinstance(line, Map)
                same = next((o for o in old.items if isinstance(o, Map) and o.keys.keys() == line.keys.keys()), None)
                if same is None:
                    self._combiner.note(("bots", name, *line.entries), "adds", line)
                    added.append(line)
                else:
                    self._combiner.merge_into(same, line, ("bots", name))
            old.items[:0] = added

    def _edit_steps(self, variant: Layer, edits: Map) -> None:
        for written, edit in edits.entries.items():
            try:
                found = self.steps_at(edits.keys[written])
            except RulesetError as error:
                self.faults += error.faults
                continue
            for address in found:
                if address.layer is not variant or "*" not in written:
                    self._edit(address, access.copied(edit), variant)
        if edits.entries:
            self._live = self._steps_in_force()

    def _edit(self, address: Address, edit: Node, variant: Layer) -> None:
        path = ("steps", self.addresses.name(address))
        if access.is_word(edit, "remove"):
            edit = Seq([], edit.place)
        wraps = not isinstance(edit, Map) and access.uses_base(edit)
        rivals = [node for layer, node in address.edits if not variant.knows(layer)]
        for rival in rivals:
            rival_wraps = not isinstance(rival, Map) and access.uses_base(rival)
            if wraps and rival_wraps:
                self._combiner.warn_of_order(edit, rival, f"both add steps around `{path[1]}`")
            elif not (wraps or rival_wraps or (isinstance(edit, Map) and isinstance(rival, Map))):
                if access.items(edit) or access.items(rival):
                    self._combiner.conflict(edit, rival, path)
                return
        if isinstance(edit, Map):
            if address.replaced:
                message = f"the step `{path[1]}` has been replaced, so its keys can't be changed"
                self.faults.append(Fault(message, edit.place, also=address.edits[-1][1].place))
                return
            self._combiner.merge_into(address.node, edit, path)
            self.addresses.stamp(steps_in(address.node, address.owner), variant)
        else:
            self._surround(address, edit, wraps, path)
        address.edits.append((variant, edit))

    def _surround(self, address: Address, edit: Node, wraps: bool, path: tuple[str, ...]) -> None:
        """Turn the step into a group of steps, in place, so that whatever holds it needn't change."""
        group = address.node
        step = Map(group.entries, group.keys, group.place, tag=address)
        self.addresses.stamp(steps_in(edit, address.owner), self.author(edit))
        self._combiner.note(path, "builds on" if wraps else "replaces" if access.items(edit) else "removes", edit, step)
        edit.earlier = step if wraps else None
        fresh = access.made_map(edit.place, **{"if": access.made(True, edit.place), "then": edit})
        group.entries, group.keys, group.place = fresh.entries, fresh.keys, fresh.place
        if wraps:
            group.tag, address.node = None, step
        else:
            address.replaced = True


def _make_private(layer: Layer, documents: dict[Layer, Map]) -> None:
    """Rename to `variant.name` whatever an `any` variant defines that another file defines too."""
    others = [
        document
        for other, document in documents.items()
        if other.kind == "game" or not (other.knows(layer) or layer.knows(other))
    ]
    for sections in _NAME_SETS:
        taken = {name for document in others for key in sections for name in access.section(document, key).entries}
        for key in sections:
            own = access.section(documents[layer], key)
            for name in [name for name in own.entries if name in taken and _is_whole(key, name, own[name])]:
                private, written = f"{layer.id}.{name}", own.keys[name]
                own.put(Scalar(private, private, written.place), own[name])
                own.pop(name)


def _is_whole(section: str, name: str, node: Node) -> bool:
    """Whether this is a definition of its own, and not a change to another."""
    if not isinstance(node, Map) or access.uses_base(node) or name == "can_win":
        return False
    if section == "options":
        return "default" in node and len(node.entries) > 1
    return any(key in node for key in ("start", "holds", "pile", "dice", "is", "cases", "do"))
