"""Formulas as a ruleset has them: in nodes, with `base`, and using its options, things and rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tablerules import _limits
from tablerules._check import ir, lists, members
from tablerules._check.ir import Expr, Function
from tablerules._check.model import Fatal, Model
from tablerules._check.operators import Mismatch, converted, some_list
from tablerules._check.scope import Captures, Scope, spelt
from tablerules._check.typer import Typer, chosen
from tablerules._errors import Fault, Place, RulesetError, fault
from tablerules._read import access
from tablerules._read.formula import parse_formula
from tablerules._read.nodes import Map, Node, Scalar, Seq
from tablerules._runtime import events, functions, turns
from tablerules._values import FLAG, NONE, NUMBER, NUMBERS, PLAYER, PLAYERS, Type, common, list_of

T = TypeVar("T")
_SECTIONS = ("options", "table", "player", "rules")
_COUNTED_BY_ITSELF = 1_000


class Formulas:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.about_move: Callable[[str, Scalar, Expr], Expr] = _no_moves_yet
        self.read: set[str] = set()
        """The things read by the formulas checked since this was last emptied."""
        self._names = {
            spelt(name): (section, name) for section in _SECTIONS for name in model.ruleset.section(section).entries
        }
        self._instances: dict[Any, list[tuple[Function, dict[str, Type]]]] = {}
        self._failures: dict[Any, RulesetError] = {}
        self._active: list[Map] = []
        self._terms = 0

    def own_names(self, section: str = "") -> list[str]:
        return [name.rpartition(".")[2] for name, found in self._names.items() if section in ("", found[0])]

    def forget_rules(self) -> None:
        """Have each rule checked afresh at its next use, which must count it and what it uses."""
        self._instances.clear()

    def count_term(self, node: Node) -> None:
        self._terms += 1
        if self._terms > _limits.TERMS:
            message = f"written out wherever they can run, the formulas pass the limit of {_limits.TERMS:,} parts"
            raise Fatal(Fault(message, node.place))

    def each(self, typed: Callable[[T], Expr], parts: Iterable[T]) -> list[Expr]:
        """Type all the parts, and report the faults of all."""
        found, errors = list[Expr](), list[RulesetError]()
        for part in parts:
            try:
                found.append(typed(part))
            except Fatal:
                raise
            except RulesetError as error:
                errors.append(error)
        if errors:
            raise RulesetError(*dict.fromkeys(each for error in errors for each in error.faults))
        return found

    def value(self, node: Node, scope: Scope, wanted: Type | None = None, default: Expr | None = None) -> Expr:
        if isinstance(node, Map):
            raise fault("a formula is needed here, not a mapping", node.place, "if it holds `: `, put it in quotes")
        if isinstance(node, Seq):
            value = self.as_type(self._listed(node, scope), wanted, node)
        elif not isinstance(node.value, str):
            value = self.as_type(ir.const(node.value), wanted, node).but(origin=(node.text, node.place))
        else:
            value = Typer(self, node, default).typed(parse_formula(node), scope, wanted)
        self.read |= value.reads
        if node.earlier is not None and isinstance(node, Scalar) and not scope.at_setup:
            part = self.model.part("formula", " ".join(node.text.split()), node)
            return _tallied(value, part, self.value(node.earlier, scope, default=default))
        return value

    def condition(self, node: Node | None, scope: Scope) -> Expr:
        return ir.TRUE if node is None else self.value(node, scope, FLAG, ir.TRUE)

    def items(self, node: Node, scope: Scope) -> Expr:
        return self.at(node, some_list, self.value(node, scope))

    def as_type(self, value: Expr, wanted: Type | None, node: Node) -> Expr:
        return value if wanted is None else self.at(node, converted, value, wanted)

    def at(self, node: Node, operation: Callable[..., Expr], *args: Any) -> Expr:
        """Apply an operation on types, and blame this node if they don't fit."""
        try:
            return operation(*args)
        except Mismatch as error:
            raise fault(str(error), node.place, error.hint) from None

    def for_setup(self, node: Node, wanted: Type | None, me: Expr | None = None) -> Function:
        """A formula that is worked out before the game begins."""
        return Function([me] if me else [], self.value(node, Scope(me, at_setup=True), wanted), node.place)

    def _listed(self, node: Seq, scope: Scope) -> Expr:
        if isinstance(node.earlier, Scalar) and access.uses_base(node):
            added = Seq([item for item in node.items if not access.is_word(item, "base")], node.place)
            parts = [self.items(node.earlier, scope), self._listed(added, scope)]
            parts = parts if access.is_word(node.items[0], "base") else parts[::-1]
            return ir.form("+", self.list_of(parts, node.place).type.item or NONE, *parts)
        if scope.base and access.uses_base(node):
            typed = [self.value(item, scope) for item in node.items]
            parts = [
                self.at(item, some_list, each) if access.is_word(item, "base") else lists.single(each)
                for item, each in zip(node.items, typed, strict=True)
            ]
            return self.at(node, lambda: lists.flattened(self.list_of(parts, node.place)) or parts[0])
        return self.list_of(self.each(lambda item: self._item(item, scope), access.items(node)), node.place)

    def _item(self, node: Node, scope: Scope) -> Expr:
        """In a YAML list a word may keep its hyphens."""
        if isinstance(node, Scalar) and "-" in node.text and self.model.words.get(spelt(node.text)) == node.text:
            return ir.const(node.text)
        return self.value(node, scope)

    def list_of(self, items: Sequence[Expr], place: Place) -> Expr:
        kind: Type | None = NONE
        for item in items:
            if kind is None or (wider := common(kind, item.type)) is None:
                raise fault(f"this list mixes {kind} with {item.type}", place, "look for a misspelt name")
            kind = wider
        assert kind is not None
        if all(item.op == "const" and not item.reads for item in items):
            return ir.const(tuple(item.value for item in items)).but(type=list_of(kind))
        return ir.form("tuple", list_of(kind), *items)

    def me(self, scope: Scope, name: str) -> Expr:
        me = scope.me()
        if me is None:
            about = "" if name == "me" else f"`{name}` is about `me`, and "
            raise Mismatch(
                f"{about}nobody is `me` here", "put this inside `each` or `turns`, or name a player: `current`"
            )
        return me

    def _lookup(self, name: str, node: Node) -> tuple[str, str] | None:
        spellings = map(spelt, self.model.ruleset.spellings(name, node))
        return next((self._names[each] for each in spellings if each in self._names), None)

    def takes_arguments(self, name: str, node: Node) -> bool:
        found = self._lookup(name, node)
        return bool(found and getattr(self.model.ruleset.section(found[0])[found[1]], "tag", None))

    def defined(self, name: str, node: Node, owner: Expr | None, args: list[Expr] | None, scope: Scope) -> Expr | None:
        """One of the ruleset's own names, perhaps after `owner.` and perhaps with arguments."""
        found = self._lookup(name, node)
        if found is None:
            return None
        section, key = found
        self.model.used.add(found)
        if section == "rules":
            rule = self.model.ruleset.section("rules")[key]
            return self.apply(key, access.mapping(rule, "a rule", rule.place), args or [], owner, scope)
        if scope.at_setup and section != "options":
            hint = "it may use options, `len(players)`, and rules made of those"
            raise Mismatch(f"this is worked out before the game begins, so it can't read `{name}`", hint)
        option, thing = self.model.options.get(key), self.model.things.get(key)
        if option is None and thing is None:
            raise RulesetError  # Its own fault has been reported.
        per_player = option.per_player if option else section == "player"
        if per_player and owner is None:
            if scope.from_around(name):
                return None
            raise Mismatch(f"each player has their own `{name}`", f"say whose: `me.{name}`")
        if owner is not None and not per_player:
            raise Mismatch(f"`{name}` is shared, and no player's own", f"write just `{name}`")
        if thing:
            return members.read(thing, owner, _is_me(owner, scope))
        assert option is not None
        value = ir.const(option.value)
        return value if owner is None else ir.form("index", lists.item_type(value), value, owner)

    def apply(self, name: str, rule: Map, args: Sequence[Expr], player: Expr | None, scope: Scope) -> Expr:
        """Use a rule. It is checked afresh for each set of types that it is used with."""
        parameters = rule.tag or ()
        if len(args) != len(parameters):
            usage = f"{name}({', '.join(parameters)})" if parameters else name
            raise Mismatch(
                f"`{name}` takes {len(parameters) or 'no'} argument{'s' * (len(parameters) != 1)}", f"write `{usage}`"
            )
        caller = scope if player is None else scope.for_player(player)
        function, captured = self._instance(name, rule, args, caller)
        given = [self.me(caller, name) if each == "me" else caller.passed_on(each) for each in captured]
        body = function.body
        if scope.at_setup and body.reads:
            raise Mismatch(f"this is worked out before the game begins, so it can't use `{name}`")
        weight = 1 if body.weight > _COUNTED_BY_ITSELF else body.weight
        found = ir.make("rule", body.type, *args, *filter(None, given), value=function, weight=weight)
        secret = ir.HIDDEN if body.secret and player is not None and not _is_me(player, scope) else body.secret
        found.secret, found.reads = max(found.secret, secret), found.reads | body.reads
        found.long, found.distinct, found.domain = found.long or body.long, body.distinct, body.domain
        return found

    def _instance(self, name: str, rule: Map, args: Sequence[Expr], caller: Scope) -> tuple[Function, dict[str, Type]]:
        key = (rule, *((arg.type, arg.long) for arg in args))
        for function, captured in self._instances.get(key, ()):
            here = {each: caller.passed_on(each) for each in captured if each != "me"}
            if all(value is not None and value.type == captured[each] for each, value in here.items()):
                return function, captured
        if key in self._failures:
            raise self._failures[key]
        if rule in self._active:
            raise Mismatch(f"`{name}` uses itself", "in a variant, `base` is the earlier definition")
        parameters = [ir.local(arg.type, long=arg.long, domain=arg.domain) for arg in args]
        # Whether there is a `me` to give is for each use of the rule to find out.
        captures = Captures(caller.for_player(members.CURRENT))
        scope = Scope(None, dict(zip(rule.tag or (), parameters, strict=True)), {}, captures, None, caller.at_setup)
        self._active.append(rule)
        try:
            body = self._body(name, rule, parameters, scope)
        except RulesetError as error:
            if self.model.counting:
                self._failures[key] = error
            raise
        finally:
            self._active.pop()
        if body.weight > _COUNTED_BY_ITSELF:
            body = body.but(op="form", value="after", args=(ir.run(functions.spend, NONE, ir.const(body.weight)), body))
        place = (rule.get("is") or rule).place
        function = Function([*parameters, *captures.found.values()], body, place, self._reason(rule))
        found = (function, {each: value.type for each, value in captures.found.items()})
        self._instances.setdefault(key, []).append(found)
        return found

    def _reason(self, rule: Map) -> str:
        layer = self.model.ruleset.author(rule)
        about = access.text(rule, "about") or (layer.about if rule.earlier else "")
        return f"{about} (house rule: {layer.id})" if about and layer.kind == "variant" else about

    def _body(self, name: str, rule: Map, parameters: list[Expr], scope: Scope) -> Expr:
        earlier = rule.earlier

        def base(args: Sequence[Expr] | None, where: Scope) -> Expr:
            assert isinstance(earlier, Map)
            return self.apply(
                name, earlier, parameters[: len(earlier.tag or ())] if args is None else args, None, where
            )

        scope = replace(scope, base=base if isinstance(earlier, Map) else None)
        if "cases" in rule:
            body = self._cases(access.section(rule, "cases"), scope)
        else:
            node = access.required(rule, "is", f"`{name}`", "give its formula under `is`")
            body = self.value(node, scope)
            if body.type == FLAG and body.origin is None and isinstance(node, Scalar):
                body = body.but(origin=(node.text, node.place))
        if scope.at_setup or (body.op == "const" and earlier is None) or name == "score" and earlier is None:
            return body
        part = self.model.part("rule", name, rule)
        if scope.base is None and body.type == FLAG:
            return ir.either(body, ir.run(events.tally, FLAG, part, body))
        return _tallied(body, part, self.at(rule, base, None, scope) if scope.base else None)

    def _cases(self, cases: Map, scope: Scope) -> Expr:
        if "otherwise" in cases:
            body = self.value(cases["otherwise"], scope)
        else:
            body = self.at(cases, scope.base, None, scope) if scope.base else ir.call(functions.no_case, NONE)
        for written, node in reversed(cases.entries.items()):
            if written != "otherwise":
                body = self.at(
                    node, chosen, self.value(cases.keys[written], scope, FLAG), self.value(node, scope), body
                )
        return body

    def score(self, player: Expr, scope: Scope, result: Map | None = None) -> Expr:
        """The game's score for a player, or a series'."""
        node = (result or self.model.ruleset.document).get("score")
        if node is None:
            return self.score(player, scope) if result else ir.const(0)
        rule = access.mapping(node, "`score`", node.place)
        return self.as_type(self.apply("score", rule, [], player, scope), NUMBER, rule.get("is") or rule)

    def leaders(self, scope: Scope, series: Map | None = None) -> Expr:
        """Who would win now: the game, or else a series."""
        result = series or self.model.ruleset.document
        winner = access.mapping(result.get("winner"), "`winner`", result.place)
        if winner in self._active:
            raise Mismatch("`leaders` is worked out from `winner`, so `winner` can't use it")
        self._active.append(winner)
        try:
            return self._leaders(winner, series, Scope(at_setup=scope.at_setup))
        finally:
            self._active.pop()

    def able_to_win(self, among: Expr) -> Expr:
        rule = access.mapping(
            self.model.ruleset.section("rules").get("can_win"), "`can_win`", self.model.ruleset.document.place
        )
        if not rule.entries or (access.is_word(rule.get("is"), "true") and rule.earlier is None):
            return among
        return lists.filtered(
            among, lambda p: self.as_type(self.at(rule, self.apply, "can_win", rule, [], p, Scope()), FLAG, rule)
        )

    def _leaders(self, winner: Map, series: Map | None, scope: Scope) -> Expr:
        able = ir.EVERYBODY if series else self.able_to_win(ir.EVERYBODY)
        how = next((key for key in ("highest", "lowest") if key in winner), "")
        written = winner.get("is")
        if how:
            values = lists.mapped(able, lambda p: self._rank(winner[how], scope.for_player(p)))
        elif written is None or (isinstance(written, Scalar) and written.text in ("highest", "lowest")):
            how = written.text if written else "highest"
            values = lists.mapped(able, lambda p: self.at(winner, self.score, p, scope, series))
        else:
            return lists.filtered(able, lambda p: self._wins(written, series, scope.for_player(p)))
        return ir.call(turns.best, PLAYERS, able, values, ir.const(how == "highest"), distinct=True)

    def _rank(self, node: Node, scope: Scope) -> Expr:
        value = self.value(node, scope)
        return value if value.type == NUMBERS else self.as_type(value, NUMBER, node)

    def _wins(self, node: Node, series: Map | None, scope: Scope) -> Expr:
        """A winner's condition. If it builds on `highest` or `lowest`, `base` is whether `me` leads by that."""
        earlier = node.earlier
        if isinstance(node, Scalar) and isinstance(earlier, Scalar) and earlier.text in ("highest", "lowest"):
            ahead = self._leaders(access.made_map(earlier.place, **{"is": earlier}), series, Scope())
            leads = ir.form("in", FLAG, scope.player or members.CURRENT, ahead)
            return self.value(replace(node, earlier=None), scope, FLAG, leads)
        value = self.value(node, scope)
        if value.type in (PLAYER, PLAYERS, NUMBER):
            hint = "write `{highest: FORMULA}`, `{lowest: FORMULA}`, or a condition such as `me == champion`"
            raise fault(f"`winner` should be a condition for `me`, and this is {value.type}", node.place, hint)
        return self.as_type(value, FLAG, node)


def _is_me(player: Expr | None, scope: Scope) -> bool:
    captured = scope.captures.found.get("me") if scope.captures else None
    return player is not None and player is (scope.player or captured)


def _tallied(value: Expr, part: Expr, earlier: Expr | None) -> Expr:
    before = ir.NOTHING if earlier is None else ir.form("later", NONE, earlier)
    found = ir.either(value, ir.run(events.tally_value, value.type, part, value, before))
    found.uses = value.uses | before.uses
    return found


def _no_moves_yet(question: str, move: Scalar, me: Expr) -> Expr:
    raise Mismatch(f"this is worked out before the game begins, so it can't use `{question}`")
