"""Applying the changes that variants make to steps, under `steps`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tablerules._base.errors import Fault, RulesetError, fault
from tablerules._base.text import listed
from tablerules._syntax.merge.combine import DefinitionMerger, Path
from tablerules._syntax.merge.layers import Layer
from tablerules._syntax.merge.steps import Address, Addresses, all_steps, has_wildcard, steps_in
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq
from tablerules._syntax.parse.verbs import Verbs


class StepEditor:
    """Applies variants' edits to steps, which they name by address. Make it after all else has been merged."""

    def __init__(self, document: Map, addresses: Addresses, merger: DefinitionMerger) -> None:
        self._document, self._addresses, self._merger = document, addresses, merger
        self._verbs = addresses.verbs
        self._live = self._in_force()

    def steps_at(self, written: Scalar) -> list[Address]:
        """The steps that an address fits, all of them still in the game."""
        found = self._addresses.find(written, self._merger.author(written), self._live)
        for address in found:
            if address not in self._live:
                raise self._gone(written, address)
        return found

    def apply(self, edits: dict[Layer, Map]) -> None:
        """Apply each variant's `steps` section, in the variants' order. Faults go to the merger's list."""
        done: list[tuple[Layer, Scalar, Node, list[Address]]] = []
        for variant, own in edits.items():
            for written, edit in own.entries.items():
                key = own.keys[written]
                with self._noting_faults():
                    if isinstance(edit, Map) and edit.entries.keys() == {"about"}:
                        self._describe(key, edit, variant)
                        continue
                    found = self._reached(key, variant) if has_wildcard(written) else self.steps_at(key)
                    for address in found:
                        self._edit(address, access.deep_copy(edit), variant)
                    done.append((variant, key, edit, found))
            if own.entries:
                self._live = self._in_force()
        # What follows gives a variant that came early the same outcome as if it had come late.
        for variant, key, edit, found in done:
            for address in self._reached(key, variant) if has_wildcard(key.text) else ():
                if not address.layer.knows(variant) and address not in found:
                    self._edit(address, access.deep_copy(edit), variant)
                    found.append(address)
        self._live = self._in_force()
        for variant, key, _, found in done:
            with self._noting_faults():
                self._refuse_if_lost(variant, key, found)

    def _describe(self, key: Scalar, edit: Map, variant: Layer) -> None:
        """Give a step a new `about`. That changes no rule, so it can't conflict, and is dropped with its step."""
        for address in self._addresses.find(key, variant, self._live):
            if not address.replaced:
                self._merger.merge_entry(
                    address.node,
                    edit.keys["about"],
                    access.deep_copy(edit["about"]),
                    ("steps", self._addresses.name(address)),
                )

    def _reached(self, key: Scalar, variant: Layer) -> list[Address]:
        """The steps that a wildcard address matches, except for the variant's own."""
        return [each for each in self._addresses.fitting(key.text, variant, self._live) if each.layer is not variant]

    def _refuse_if_lost(self, variant: Layer, key: Scalar, edited: list[Address]) -> None:
        if not edited:
            self._addresses.find(key, variant, self._live)
        elif self._live.isdisjoint(edited):
            culprit = self._culprit(edited[0])
            if culprit is not None and self._merger.unordered(culprit, key):
                raise self._gone(key, edited[0])

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except RulesetError as error:
            self._merger.faults += error.faults

    def _in_force(self) -> set[Address]:
        return {step.tag for _, step in all_steps(self._document, self._verbs)}

    def _culprit(self, address: Address) -> Node | None:
        """The node of the change that took a step out of the game, if there is one."""
        for change in reversed(self._merger.changes):
            lost = access.walk(change.old) if change.old and change.how != "builds on" else ()
            if any(isinstance(each, Map) and each.tag is address for each in lost):
                return change.node
        return None

    def _gone(self, written: Scalar, address: Address) -> RulesetError:
        culprit = self._culprit(address)
        who = f"`{self._merger.author(culprit).id}`" if culprit else "another variant"
        hint = f"play without {who}, or use a step that is still there: `tablerules show GAME --flow` lists them"
        if culprit and self._merger.author(written).knows(self._merger.author(culprit)):
            hint = "to keep the earlier steps, put `- base` among those that replace them"
        message = f"{who} has taken the step `{written.text}` out of the game"
        return fault(message, written.place, hint, culprit.place if culprit else None)

    def _edit(self, address: Address, edit: Node, variant: Layer) -> None:
        path = ("steps", self._addresses.name(address))
        if access.is_word(edit, "remove"):
            edit = Seq([], edit.place)
        wraps = _wraps(edit, self._verbs)
        for rival in [node for layer, node in address.edits if not variant.knows(layer)]:
            if wraps and _wraps(rival, self._verbs):
                self._merger.warn_of_order(edit, rival, f"both add steps around `{path[1]}`")
            elif not (wraps or _wraps(rival, self._verbs) or (isinstance(edit, Map) and isinstance(rival, Map))):
                if access.items(edit) or access.items(rival):
                    self._merger.conflict(edit, rival, path)
                return
        if not isinstance(edit, Map):
            self._surround(address, edit, wraps, path)
        elif misfits := self._misfits(address, edit, path[1]):
            self._merger.faults += misfits
            return
        else:
            self._merger.merge_into(address.node, edit, path)
            self._addresses.assign(steps_in(address.node, address.owner, self._verbs), variant)
        address.edits.append((variant, edit))

    def _misfits(self, address: Address, edit: Map, name: str) -> list[Fault]:
        """Faults for an edit's keys that the step would ignore. The schema can't tell, not knowing the verb."""
        if address.replaced:
            message = f"the step `{name}` has been replaced, so its keys can't be changed"
            hint = "write the whole step again, as a list: start its first line with `- `"
            return [Fault(message, edit.place, hint, address.edits[-1][1].place)]
        allowed = self._verbs[address.verb].allowed
        hint = (
            f"its keys are {listed(allowed)}; to add a step beside it, write a list: "
            "`- base` on one line, and the new step on the next"
        )
        return [
            Fault(f"`{key.text}` doesn't go with the step `{name}`", key.place, hint)
            for key in edit.keys.values()
            if key.text not in allowed
        ]

    def _surround(self, address: Address, edit: Node, wraps: bool, path: Path) -> None:
        """Turn the step into a group of steps, in place, so that whatever holds it needn't change."""
        group = address.node
        step = Map(group.entries, group.keys, group.place, tag=address)
        self._addresses.assign(steps_in(edit, address.owner, self._verbs), self._merger.author(edit))
        self._merger.note(path, "builds on" if wraps else "replaces" if access.items(edit) else "removes", edit, step)
        edit.earlier = None
        for steps in _lists_with_base(edit, self._verbs):
            steps.earlier = step
        fresh = access.synthetic_map(edit.place, **{"if": access.synthetic(True, edit.place), "then": edit})
        group.entries, group.keys, group.place = fresh.entries, fresh.keys, fresh.place
        if wraps:
            group.tag, address.node = None, step
        else:
            address.replaced = True


def _wraps(edit: Node, verbs: Verbs) -> bool:
    """Whether an edit keeps the original step, as `base`, among steps of its own."""
    return not isinstance(edit, Map) and bool(_lists_with_base(edit, verbs))


def _lists_with_base(edit: Node, verbs: Verbs) -> list[Node]:
    """The lists of steps that have `base` among them: the edit itself, or any inside it, as under an `else`."""
    inner = [
        value
        for _, step in steps_in(edit, "", verbs)
        for key, value in step.entries.items()
        if verbs.of(step).holds_steps(key) or key == "moves"
    ]
    moves = [
        each.get("do")
        for some in inner
        if isinstance(some, Map)
        for each in some.entries.values()
        if isinstance(each, Map)
    ]
    return [each for each in (edit, *inner, *moves) if each and not isinstance(each, Map) and access.uses_base(each)]
