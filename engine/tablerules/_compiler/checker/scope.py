"""Scopes: what the names in a formula can stand for, where it is written."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tablerules._base.value_types import PLAYER
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Expr


@dataclass
class Captures:
    """The free variables that a rule turns out to read from where it is used. Each becomes one more parameter."""

    caller: Scope
    found: dict[str, Expr] = field(default_factory=dict)

    def get(self, name: str) -> Expr | None:
        if name not in self.found:
            value = self.caller.me() if name == "me" else self.caller.passed_on(name)
            if value is None:
                return None
            self.found[name] = ir.local(PLAYER if name == "me" else value.type, long=value.long)
        return self.found[name]


@dataclass(frozen=True)
class Scope:
    """The local names that a formula can see, and the `player` who is `me` there.

    `names` are bound right here, and hide the ruleset's. `around` come from a move or phase that is running, and don't.
    A scope `at_setup` is for a formula that is worked out before the game begins.
    """

    player: Expr | None = None
    names: Mapping[str, Expr] = field(default_factory=dict)
    around: Mapping[str, Expr] = field(default_factory=dict)
    captures: Captures | None = None
    base: Callable[[Sequence[Expr] | None, Scope], Expr] | None = None
    """In a rule, calls the earlier definition."""
    at_setup: bool = False

    def me(self) -> Expr | None:
        return self.player or (self.captures.get("me") if self.captures else None)

    def is_me(self, player: Expr | None) -> bool:
        captured = self.captures.found.get("me") if self.captures else None
        return player is not None and player is (self.player or captured)

    def from_around(self, name: str) -> Expr | None:
        """The value of a name that is bound further out: by what is running, or by a rule's caller."""
        return self.around.get(name) or (self.captures.get(name) if self.captures else None)

    def passed_on(self, name: str) -> Expr | None:
        """The value that a rule used here would capture for a name."""
        return self.names.get(name) or self.from_around(name)

    def with_names(self, names: Mapping[str, Expr]) -> Scope:
        return replace(self, names={**self.names, **names})

    def for_player(self, player: Expr | None) -> Scope:
        return replace(self, player=player)

    def inside(self) -> Scope:
        """The scope of a phase that is run from here."""
        return Scope(self.player, {}, {**self.around, **self.names})


def spelt(name: str) -> str:
    """A name as formulas spell it."""
    return name.replace("-", "_").replace(" ", "_")
