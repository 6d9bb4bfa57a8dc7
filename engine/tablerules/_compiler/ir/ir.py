"""The nodes of the intermediate representation (IR), and the functions that build them.

A formula is a tree of typed `Expr`s, and a game is a list of statements with labels and gotos. Both work on the slots,
the flat list that holds a game in play. Besides its type, an `Expr` carries facts that `make` gathers from its
operands: how secret it is, which things it reads, which locals it uses, and its weight, an estimate of its work.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from tablerules._base.errors import Place
from tablerules._base.value_types import FLAG, NONE, NUMBER, PLAYERS, Type, type_of
from tablerules._compiler.ir.primitives import PRIMITIVES
from tablerules._runtime.model.setup import Thing
from tablerules._runtime.primitives.moves import AskSite
from tablerules._syntax.parse.nodes import Map

PUBLIC, MINE, HIDDEN = range(3)
"""How secret a formula is: anybody could work it out, or `me` could, or perhaps nobody."""
Op = Literal["const", "local", "load", "global", "table", "form", "call", "rule", "each", "for", "either"]
FORMS = frozenset(
    {"+", "-", "*", "//", "%", "negative", "int", "min", "max", "==", "!=", "<", "<=", ">", ">=", "and", "or", "not"}
    | {
        "bool",
        "is some",
        "if",
        "tuple",
        "index",
        "lookup",
        "len",
        "sum",
        "any",
        "all",
        "in",
        "not in",
        "after",
        "later",
    }
)
"""The operators, which a back end writes for itself. They touch no slot."""
_ids = count()


@dataclass(slots=True, eq=False)
class Expr:
    """A typed formula.

    | op       | value                           | args                                   |
    |----------|---------------------------------|----------------------------------------|
    | `const`  | the value                       |                                        |
    | `local`  | its number                      |                                        |
    | `load`   |                                 | the slot's number                      |
    | `global` | `slots`, `count`, `players`, `bulk` |                                        |
    | `table`  | a card attribute, or None       |                                        |
    | `form`   | one of the `FORMS`              | its operands                           |
    | `call`   | one of the `PRIMITIVES`         | its arguments                          |
    | `rule`   | a `Routine`                    | its arguments                          |
    | `each`   | what to make of the items       | the item, then `for` and `if` clauses  |
    | `for`    | the numbers of its locals       | the list                               |
    | `either` |                                 | for the plain build, and for the traced |
    """

    op: Op
    type: Type
    args: tuple[Expr, ...] = ()
    value: Any = None
    secret: int = PUBLIC
    reads: frozenset[str] = frozenset()
    """The things that it reads; `#name` where it only counts one."""
    uses: frozenset[int] = frozenset()
    weight: int = 1
    """The work that it takes, apart from what it counts for itself as it runs."""
    long: bool = False
    """Whether it may be a list much longer than a hand of cards."""
    distinct: bool = False
    thing: Thing | None = None
    ref: Expr | None = None
    """If it is a thing, the number of that thing's slot."""
    domain: frozenset[Any] | None = None
    """If it is a card's attribute, all the values that it can have."""
    origin: tuple[str, Place] | None = None
    """If it is a condition, how it was written."""
    name: str = ""
    """If it is an option, a phase's argument or a `let`, its name."""

    def but(self, **changes: Any) -> Expr:
        return replace(self, **changes)


@dataclass(eq=False)
class Routine:
    """A function in the IR: a formula with parameters.

    It stands in the model wherever the runtime will want compiled code, and linking puts that code in its place.
    """

    params: Sequence[Expr]
    body: Expr
    place: Place | None
    definition: Map | None = None
    """The named rule that it is an instance of, if any."""

    def __call__(self, *args: Any) -> Any:
        raise TypeError("this formula has not been compiled")


@dataclass(frozen=True)
class Part:
    """A piece of a ruleset whose uses the traced build counts, for coverage.

    Its `kind` is `rule`, `move`, `trigger` or `phase`, or for a variant's change `formula` or `step`.
    """

    kind: str
    name: str
    file: str
    """The id of the game or variant that wrote it."""
    place: Place = field(compare=False)


def make(op: Op, kind: Type, *args: Expr, value: Any = None, weight: int = 1, **facts: Any) -> Expr:
    """Build an `Expr`, inheriting its operands' secrecy, reads, locals and weight. `facts` override its fields."""
    secret, long = PUBLIC, False
    reads: frozenset[str] = frozenset()
    uses: frozenset[int] = frozenset()
    for arg in args:
        secret, long, weight = max(secret, arg.secret), long or arg.long, weight + arg.weight
        reads, uses = reads | arg.reads, uses | arg.uses
    made = Expr(op, kind, args, value, secret, reads, uses, weight, long and kind.item is not None)
    for name, fact in facts.items():
        setattr(made, name, fact)
    return made


def const(value: Any, kind: Type | None = None) -> Expr:
    if kind is None and isinstance(value, tuple):
        return Expr("const", type_of(value), (), value, long=len(value) > 50, distinct=len(set(value)) == len(value))
    return Expr("const", kind or type_of(value), (), value)


def opaque(value: Any) -> Expr:
    """A constant that is only handed on to the runtime, and that a ruleset's formulas never see."""
    return Expr("const", NONE, (), value)


def local(kind: Type, **facts: Any) -> Expr:
    """A fresh local variable, for a parameter or the item of a loop."""
    number = next(_ids)
    return Expr("local", kind, (), number, uses=frozenset([number]), **facts)


def load(slot: int | Expr, kind: Type, **facts: Any) -> Expr:
    """The value in a slot, given the slot's number or a formula for it."""
    return make("load", kind, const(slot) if isinstance(slot, int) else slot, **facts)


def form(name: str, kind: Type, *args: Expr, **facts: Any) -> Expr:
    """Apply one of the operators in `FORMS`."""
    if name not in FORMS:
        raise TypeError(f"`{name}` is no operator of the intermediate language")
    return make("form", kind, *args, value=name, **facts)


def call(function: Callable[..., Any], kind: Type, *args: Expr, **facts: Any) -> Expr:
    """Call a function that has been declared as a primitive."""
    if function not in PRIMITIVES:
        raise TypeError(f"{function.__qualname__} must be declared with @primitive before a formula can call it")
    return make("call", kind, *args, value=function, **{"weight": 5, **facts})


def run(function: Callable[..., Any], kind: Type, *args: Expr, **facts: Any) -> Expr:
    """Call a primitive whose first argument is the slots."""
    return call(function, kind, SLOTS, *args, **facts)


def either(plain: Expr, traced: Expr) -> Expr:
    """A formula that is `plain` in the plain build and `traced` in the traced one. Its facts are those of `plain`."""
    return plain.but(op="either", args=(plain, traced), value=None)


def all_of(conditions: Sequence[Expr]) -> Expr:
    return TRUE if not conditions else conditions[0] if len(conditions) == 1 else form("and", FLAG, *conditions)


def negated(condition: Expr) -> Expr:
    return form("not", FLAG, condition)


def seat_of(slot: int, seat: Expr) -> Expr:
    """The number of one player's slot, among those for each seat that start at `slot`."""
    return form("+", NUMBER, const(slot), seat)


SLOTS = Expr("global", NONE, (), "slots")
COUNT = Expr("global", NUMBER, (), "count")
BULK = Expr("global", NUMBER, (), "bulk")
"""How many times its usual weight a step has, which is more than 1 only with thousands of cards or dice."""
EVERYBODY = Expr("global", PLAYERS, (), "players", distinct=True)
TRUE, FALSE, NOTHING = const(True), const(False), const(None)


@dataclass
class Assign:
    """Store a value in the slot whose number `slot` gives."""

    slot: Expr
    value: Expr
    place: Place | None = None


@dataclass
class Do:
    """Evaluate a formula for its side effects."""

    action: Expr
    place: Place | None = None


@dataclass
class If:
    """Run one of two lists of statements, according to a condition."""

    condition: Expr
    then: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)
    place: Place | None = None


@dataclass
class Label:
    """The target of a `Goto`. The head of a loop has the `weight` of one pass. The runtime may start at an `entry`."""

    number: int
    entry: bool = False
    weight: int = 0
    place: Place | None = None


@dataclass
class Goto:
    """Jump to a label, or to the one that a formula gives. With None, stop running and return to the runtime."""

    label: int | Expr | None
    place: Place | None = None


@dataclass
class Wait:
    """Ask one player. The game goes on at the entry of the move that is made."""

    site: AskSite
    seat: Expr


@dataclass
class Group:
    """A nested list of statements, which may be added to later.

    `only` limits it to the `plain` or the `traced` build, or marks it as a `pause` before a random event.
    """

    body: list[Statement]
    only: str = ""


Statement = Assign | Do | If | Label | Goto | Wait | Group


def store(slot: int, value: Expr | bool | int | None, place: Place | None = None) -> Assign:
    return Assign(const(slot), value if isinstance(value, Expr) else const(value), place)


def traced(*actions: Expr, place: Place | None = None) -> Group:
    """Statements that do these actions in the traced build only."""
    return Group([Do(action, place) for action in actions], "traced")


def weight_of(statements: Sequence[Statement]) -> int:
    """An estimate of the work of running these statements once, counting both branches of each `If`."""
    total = 0
    for each in statements:
        if isinstance(each, If):
            total += each.condition.weight + weight_of(each.then) + weight_of(each.otherwise)
        elif isinstance(each, Group):
            total += weight_of(each.body)
        elif isinstance(each, Assign | Do):
            total += 30 + (each.value if isinstance(each, Assign) else each.action).weight
    return total
