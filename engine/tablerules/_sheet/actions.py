"""A sentence for each step that holds no other steps, and how a move is typed."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from tablerules._errors import fault, listed
from tablerules._read import access
from tablerules._read.formula import parse_assignment, parse_formula, parse_template
from tablerules._read.nodes import Map, Scalar, plain
from tablerules._read.terms import Term
from tablerules._sheet.content import Typed
from tablerules._sheet.english import be, counted, does, label, sentence
from tablerules._sheet.formulas import Context, Writer

_UPDATES = {
    "=": "set {0} to {1}",
    "+=": "add {1} to {0}",
    "-=": "take {1} from {0}",
    "*=": "multiply {0} by {1}",
    "/=": "divide {0} by {1}",
}


def part_name(name: str) -> str:
    """A phase or move, as a sentence names it."""
    return f"the {label(name)}" if name in ("game", "turn", "round", "hand", "trick") else f"“{label(name)}”"


def typed(name: str, move: Map) -> Typed:
    """How a move is typed, with its choices in capitals."""
    if isinstance(text := move.get("text"), Scalar):
        return Typed("".join(each if isinstance(each, str) else _blank(each) for each in parse_template(text)).strip())
    choices = [part.strip().upper() for key in access.section(move, "choose").entries for part in key.split(",")]
    return Typed(" ".join([name.rpartition(".")[2], *choices]))


def _blank(term: Term) -> str:
    names = [each.value for each in term.walk() if each.kind in ("name", "attr")]
    return str(names[0] if names else "value").upper()


def action(verb: str, step: Map, writer: Writer, context: Context) -> str:
    """Nothing, for a step that only talks."""
    write: Callable[[], str] = getattr(_Action(verb, step, writer, context), f"_{verb}", str)
    return sentence(write())


class _Action:
    """A method for each verb."""

    def __init__(self, verb: str, step: Map, writer: Writer, context: Context) -> None:
        self.verb, self.step, self.writer, self.context = verb, step, writer, context

    def of(self, key: str = "", form: str = "{}") -> str:
        node = self.step.get(key or self.verb)
        return "" if node is None else form.format(self.writer.value(node, self.context))

    def _set(self) -> str:
        node, writer = access.scalar(self.step["set"], "`set`"), self.writer
        context, update = replace(self.context, where=node), parse_assignment(node)
        target, value = update.target, update.value
        flag = value.value if value.kind == "literal" and isinstance(value.value, bool) else None
        if writer.key(target, context) is None:
            who = writer.noun(target.args[0], context) if target.kind == "attr" else ""
            if target.value == "reversed":
                if value.kind == "unary" and value.args[0].value == "reversed":
                    return "the direction of play turns round"
                if flag is not None:
                    return f"play now goes to the {'right' if flag else 'left'}"
            if target.value == "next_player":
                return f"{does(writer.noun(value, context), 'have')} the next turn"
            if target.value == "out" and flag is not None:
                return f"{be(who)} {'out' if flag else 'back in'}"
            if target.value == "skips" and update.operator in ("=", "+="):
                return f"{who} must miss {counted(writer.noun(value, context), 'turn')}"
        if flag is not None and target.kind != "index":
            return writer.clause(target, context, flag).replace(" not marked", " no longer marked")
        if update.operator == "=" and writer.noun(value, context) == "nothing":
            return f"clear {writer.noun(target, context)}"
        return _UPDATES[update.operator].format(writer.noun(target, context), writer.noun(value, context))

    def _roll(self) -> str:
        return f"roll {self.of('count', '{} of ')}{self.of()}{self.of('except', ', except for {}')}"

    def _shuffle(self) -> str:
        return f"shuffle {self.of()}"

    def _deal(self) -> str:
        everything, to = access.is_word(self.step["deal"], "all"), self.of("to")
        number = "all the cards" if everything else self.of()
        cards = number if everything else counted(number, "card") if number.isdigit() else f"as many cards as {number}"
        to, several = re.subn(r"^the (other )?players' ", r"each \1player's ", to)
        return f"deal {cards} from {self.of('from')} to {to}{', one at a time' * bool(several and number != '1')}"

    def _move(self) -> str:
        what = self.step["move"]
        whole = isinstance(what, Scalar) and self.writer.unit(parse_formula(what), replace(self.context, where=what))
        return f"move {'all of ' * bool(whole)}{self.of()}{self.of('from', ' from {}')} to {self.of('to')}"

    def _gather(self) -> str:
        return f"bring {self.of('from') or 'everything'} back to {self.of()}"

    def _exchange(self) -> str:
        return f"exchange {self.of()} with {self.of('with')}"

    def _rotate(self) -> str:
        return f"pass each of {self.of()} on {self.of('by', 'by this many places: {}') or 'to the next'}"

    def _reveal(self) -> str:
        return f"show {self.of()} to {self.of('to') or 'everybody'}"

    def _again(self) -> str:
        return f"the player whose turn it is {access.text(self.step, 'again')} take another turn after this one"

    def _perform(self) -> str:
        given = access.section(self.step, "with").entries
        choices = listed(f"{self.writer.value(node, self.context)} as the {label(key)}" for key, node in given.items())
        return f"carry out the move “{label(access.text(self.step, 'perform'))}”{', with ' * bool(given)}{choices}"

    def _redo(self) -> str:
        return "do that step once more"

    def _end(self) -> str:
        return f"{part_name(access.text(self.step, 'end'))} ends at once"

    def _win(self) -> str:
        return f"{does(self.of(), 'win')}, and the game ends at once"

    def _use(self) -> str:
        name, registry = access.text(self.step, "use"), self.writer.model.registry
        provided = registry.find("phases", name) or registry.find("steps", name)
        assert provided is not None
        try:
            said = provided.value.describe(plain(access.section(self.step, "with")))
        except Exception as error:
            message = f"the plugin `{provided.plugin}` failed to describe `{name}`: {type(error).__name__}: {error}"
            raise fault(message, self.step.place) from error
        return str(said or f"carry out “{label(name)}”, as the plugin {provided.plugin} has it")
