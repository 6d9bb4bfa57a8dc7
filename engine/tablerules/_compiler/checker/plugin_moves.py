"""The moves that a plugin's phase declares, set out like a ruleset's so that strategies can name them."""

from __future__ import annotations

from collections.abc import Mapping

from tablerules._base.errors import Place
from tablerules._base.value_types import CARD, PLAYER
from tablerules._compiler.checker.lowering import Lowering
from tablerules._compiler.checker.moves import CheckedMove
from tablerules._compiler.checker.scope import Scope
from tablerules._compiler.ir import ir
from tablerules._runtime.plugin_host.offers import type_of_choice
from tablerules._runtime.primitives.moves import MoveRule
from tablerules._syntax.parse import access
from tablerules.plugin import MoveKind


def declare_moves(lowering: Lowering, kinds: Mapping[str, MoveKind], place: Place) -> list[MoveRule]:
    """Register the kinds of move that a plugin's phase declares, and give a `MoveRule` for each.

    What is legal is known only in play, so these have a name and the type of their choice, and no more.
    """
    rules = []
    for word, each in kinds.items():
        chosen = {}
        if kind := type_of_choice(each):
            # A plugin may offer cards that the player can't see.
            chosen[each.choice] = ir.local(kind, secret=ir.HIDDEN if kind.holds(CARD) else ir.PUBLIC)
        rules.append(MoveRule(" ".join(word.split()), [word], [value.type for value in chosen.values()]))
        lowering.moves.all.append(
            CheckedMove(rules[-1], access.synthetic_map(place), Scope(ir.local(PLAYER), chosen), chosen)
        )
    return rules
