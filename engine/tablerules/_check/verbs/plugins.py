"""The verb `use`, which runs a plugin's phase or step."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from tablerules._check import ir
from tablerules._check.flow import Body, Flow, Step, verb
from tablerules._check.formulas import Formulas
from tablerules._check.ir import Function, Goto, If, Label
from tablerules._check.model import Fatal
from tablerules._check.operators import Mismatch
from tablerules._check.scope import Scope
from tablerules._errors import Fault, RulesetError, Source, did_you_mean, fault
from tablerules._read import access
from tablerules._read.document import read_document
from tablerules._read.nodes import Node, Scalar, plain
from tablerules._read.schema import validate, validate_against
from tablerules._registry import Provided
from tablerules._runtime import bridge, moves
from tablerules._runtime.moves import Site
from tablerules._runtime.setup import Thing
from tablerules._values import FLAG, NONE, PLAYER, PLAYERS
from tablerules.plugin import Phase


@verb("use")
def _use(step: Step) -> Body:
    flow, model, name = step.flow, step.flow.model, access.scalar(step.main, "`use`")
    registry = model.registry
    provided = registry.find("phases", name.text, name.place) or registry.find("steps", name.text, name.place)
    if provided is None:
        hint = did_you_mean(name.text, [*registry.names("phases"), *registry.names("steps")])
        hint = hint or "install the plugin that supplies it, or give it with --plugin; `tablerules plugins` lists them"
        raise fault(f"no plugin supplies `{name.text}`", name.place, hint)
    args = access.mapping(step.node.get("with"), "`with`", step.node.place)
    if faults := validate_against(provided.value.schema, args, f"`{name.text}`"):
        raise RulesetError(*faults)
    for word in _texts(plain(args)):
        model.used |= {(section, word) for section in ("options", "table", "player", "rules")}
    own = {name: thing for name, thing in model.things.items() if name in _declared(flow)}
    things = model.built_in | own | _things_of(flow, name, provided)
    use = bridge.Use(
        name.text, provided.plugin, provided.value, plain(args), things, _readings(flow.formulas, name, things)
    )
    step.changes |= {"pile", "dice", "variable"}
    facts = (ir.opaque(use), step.where.scope.player or ir.NOTHING)
    if not isinstance(provided.value, Phase):
        return [step.do(bridge.start, *facts)]
    site = Site(
        len(model.sites),
        step.node.place,
        step.where.phase,
        "plugin",
        [],
        model.slots(1, ()),
        model.label(),
        model.slots(),
    )
    model.sites.append(site)
    top, question, place = model.label(), ir.load(site.question, NONE), name.place
    asking: Body = [
        If(
            ir.run(moves.wait, FLAG, ir.opaque(site), ir.call(bridge.asked, PLAYERS, question)),
            [Goto(None)],
            place=place,
        ),
        Label(site.resume, entry=True),
        ir.store(site.question, ir.run(bridge.resume, NONE, *facts, ir.opaque(site)), place),
        Goto(top),
    ]
    return [ir.store(site.question, ir.run(bridge.start, NONE, *facts), place), Label(top), If(question, asking)]


def _declared(flow: Flow) -> set[str]:
    return {name for section in ("table", "player") for name in flow.model.ruleset.section(section).entries}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _texts(each)


def _things_of(flow: Flow, name: Scalar, provided: Provided) -> dict[str, Thing]:
    """The things that a phase declares for itself. They are read as if they were a ruleset's."""
    if name.text not in flow.plugin_things:
        flow.plugin_things[name.text] = {}
        if declared := getattr(provided.value, "things", None):
            text = json.dumps({"format": 1, "game": "plugin", **declared}, indent=1, default=repr)
            document = read_document(Source(f"the things of {name.text} (plugin {provided.plugin})", text))
            if faults := validate(document):
                raise RulesetError(*(Fault(each.message, each.place, each.hint, name.place) for each in faults))
            flow.plugin_things[name.text] = flow.things.declare(document, f"{name.text}.")
    return flow.plugin_things[name.text]


def _readings(formulas: Formulas, node: Node, hidden: dict[str, Thing]) -> dict[str, bridge.Reading]:
    """Every option, and every rule that can be read with no arguments and no choices."""
    model, found = formulas.model, {}
    counting, used, model.counting = model.counting, set(model.used), False
    for name in (*formulas.own_names("options"), *formulas.own_names("rules")):
        me = ir.local(PLAYER)
        option = model.options.get(name)
        try:
            value = formulas.defined(name, node, me if option and option.per_player else None, None, Scope(me))
        except Fatal:
            raise
        except (Mismatch, RulesetError):
            continue
        if value is not None and name not in hidden:
            found[name] = bridge.Reading(Function([me], value, node.place), value.type, me.value in value.uses)
    model.counting, model.used = counting, used
    formulas.forget_rules()
    return found
