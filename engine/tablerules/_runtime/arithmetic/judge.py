"""Checks a typed answer by parsing and evaluating it, and says in plain words what is wrong with it."""

from __future__ import annotations

from tablerules._base import limits
from tablerules._base.text import listed
from tablerules._runtime.arithmetic.model import MODIFIERS, Arithmetic, Equation, NotArithmetic, Wrong
from tablerules._runtime.arithmetic.operands import Operands
from tablerules._runtime.arithmetic.ratios import Ratio, combine, is_huge, show
from tablerules._runtime.arithmetic.syntax import (
    Chain,
    Term,
    arrange,
    check_limits,
    links,
    ordered,
    parse,
    words,
    write,
)

_DOES = {"+": "adds", "-": "subtracts", "*": "multiplies", "/": "divides"}
_DOING = {"+": "adding", "-": "subtracting", "*": "multiplying", "/": "dividing"}
_MODIFYING = {
    "double": "doubling",
    "halve": "halving",
    "triple": "tripling",
    "third": "taking a third",
    "quadruple": "quadrupling",
    "quarter": "quartering",
}
_SPOKEN = {"A": "an ace", "J": "a jack", "Q": "a queen", "K": "a king", "JK": "a joker"}

Ending = list[tuple[str, str]]
"""The modifier cards at the end of an answer, each with its sign."""


class Judge:
    """Checks one typed answer against the allowed arithmetic, the items at hand and the target.

    A card may have several values, so each term is evaluated to the set of all that it may be.
    """

    def __init__(self, setup: Arithmetic, hand: Operands, target: Ratio) -> None:
        self.setup, self.hand, self.target = setup, hand, target
        self.work = 0

    def answer(self, text: str) -> Equation:
        """The text as a right answer, in canonical spelling. Raises `NotArithmetic` or `Wrong`."""
        setup = self.setup
        chain, said = parse(text, self.hand.by_word)
        term = arrange(chain, setup.brackets)
        typed = list(words(term))
        self.hand.take(typed, setup.reuse)
        body, ending = self._split(term)
        self._check_signs(body)
        if not setup.brackets:
            body = self._flat(body)
        readings = self._readings(ending)
        if setup.most is not None and len(typed) > setup.most:
            raise Wrong(f"uses {len(typed)} cards or numbers, and the most allowed is {setup.most}")
        if len(typed) < setup.least:
            raise Wrong(f"uses too few cards or numbers: it must use {setup.least}")
        totals = self._values(body)
        made: set[Ratio] = set()
        for reading in readings:
            values = totals
            for factors in reading:
                values = self._combine(values, "*", factors)
            made |= values
        if self.target not in made:
            raise Wrong(self._miss(made, body))
        if said not in ("", show(self.target)):
            raise NotArithmetic(f"makes {show(self.target)}, as it should, and not {said[:20]}")
        return self._canonical(ordered(Chain((*body.links, *ending)), self.hand.kind))

    def _split(self, term: Term) -> tuple[Chain, Ending]:
        """The part that makes a total, and the modifier cards that follow it."""
        body = list(links(term))
        ending: Ending = []
        while len(body) > 1 and isinstance(word := body[-1][1], str) and self.hand.kind(word).modifiers:
            ending.insert(0, (body.pop()[0], word))
        rest = Chain(tuple(body))
        for at, word in enumerate(words(rest)):
            kind = self.hand.kind(word)
            if kind.values:
                continue
            spoken = _SPOKEN.get(kind.label, kind.label)
            if not kind.modifiers:
                raise Wrong(f"uses {spoken}, which has no value")
            if not any(self.hand.kind(each).values for each in words(rest)):
                raise Wrong(f"has no total for {spoken} to change: {kind.label} has no value of its own")
            where = "first" if at == 0 else "before the total is made"
            raise Wrong(f"has {spoken} {where}: {kind.label} comes last, and changes the whole total")
        return rest, ending

    def _check_signs(self, body: Chain) -> None:
        found: set[str] = set()
        waiting = [body]
        while waiting:
            chain = waiting.pop()
            found.update(sign for sign, _ in chain.links[1:])
            waiting += [inner for _, inner in chain.links if isinstance(inner, Chain)]
        signs = [sign for sign in _DOES if sign in found]
        for sign in signs:
            if sign not in self.setup.signs:
                cards = any(item.name != item.label or not item.label.isdigit() for item in self.hand.items)
                allowed = [_DOING[each] for each in self.setup.signs]
                only = f"only {listed(allowed)} {'is' if len(allowed) == 1 else 'are'} allowed"
                raise Wrong(f"{_DOES[sign]} {'plain cards' if cards else 'numbers'}, but {only}")
        if len(signs) > 1 and not self.setup.mix:
            raise Wrong(f"mixes {listed(_DOING[sign] for sign in signs)}")

    def _flat(self, body: Chain) -> Chain:
        """The body without brackets, if they change nothing."""
        flat: list[tuple[str, Term]] = []
        for sign, inner in body.links:
            first, *rest = links(self._flat(inner) if isinstance(inner, Chain) else inner)
            if rest and (sign not in "+*" or any(each != sign for each, _ in rest)):
                raise Wrong("has brackets that change the order: this arithmetic is worked from left to right")
            flat += [(sign, first[1]), *rest]
        return Chain(tuple(flat))

    def _readings(self, ending: Ending) -> list[list[set[Ratio]]]:
        """Each way to read the ending, as the factors that each of its cards may be."""
        meanings = []
        for sign, word in ending:
            kind = self.hand.kind(word)
            names = [name for name in kind.modifiers if sign == ("*" if MODIFIERS[name] > 1 else "/")]
            if not names:
                forms = sorted({f"{'*' if MODIFIERS[name] > 1 else '/'}{kind.label}" for name in kind.modifiers})
                uses = listed((_MODIFYING[name] for name in kind.modifiers), "or")
                raise Wrong(f"has {sign}{kind.label}, but {kind.label} is only for {uses}: write {listed(forms, 'or')}")
            meanings.append(names)
        if self.setup.mix or not ending:
            return [[{MODIFIERS[name].as_integer_ratio() for name in names} for names in meanings]]
        shared = [name for name in MODIFIERS if all(name in names for names in meanings)]
        if not shared:
            firsts = {names[0] for names in meanings}
            raise Wrong(f"mixes {listed(doing for name, doing in _MODIFYING.items() if name in firsts)}")
        return [[{MODIFIERS[name].as_integer_ratio()}] * len(ending) for name in shared]

    def _values(self, term: Term) -> set[Ratio]:
        if isinstance(term, str):
            return {(value, 1) for value in self.hand.kind(term).values}
        values = self._values(term.links[0][1])
        for sign, inner in term.links[1:]:
            values = self._combine(values, sign, self._values(inner))
        return values

    def _combine(self, lefts: set[Ratio], sign: str, rights: set[Ratio]) -> set[Ratio]:
        self.work += 4 * len(lefts) * len(rights)
        if self.work > limits.WORK:
            raise NotArithmetic("can be read in too many ways: use fewer cards that have several values")
        values = combine(lefts, sign, rights)
        if not values:
            raise Wrong("has a division by zero")
        if any(map(is_huge, values)):
            raise NotArithmetic(f"makes too large a number: the limit is {limits.DIGITS} digits")
        return values

    def _miss(self, made: set[Ratio], body: Chain) -> str:
        if len(made) > 4:
            return f"can't make {show(self.target)}, whatever its cards count as"
        values = sorted(made, key=lambda value: value[0] / value[1])
        # Whoever counted on the usual precedence needs to hear that there is none.
        surprise = not self.setup.brackets and "(" in write(body)
        how = " from left to right" if surprise else ""
        return f"makes {listed(map(show, values), 'or')}{how}, not {show(self.target)}"

    def _canonical(self, term: Chain) -> Equation:
        typed = list(words(term))
        taken = self.hand.take(typed, self.setup.reuse)
        used = tuple(sorted(set(taken)))
        spelt = [self.hand.kinds[index].label for index in taken]
        if self.hand.used(spelt) != used:
            # The labels alone would pick other cards, so a replay needs the names that were typed.
            names = [self.hand.items[index].name for index in taken]
            spelt = [
                label if word == label.upper() else name for word, label, name in zip(typed, spelt, names, strict=True)
            ]
        text = write(term, iter(spelt))
        check_limits(text)
        return Equation(text, used, len(typed))
