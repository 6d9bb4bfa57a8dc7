"""Random formulas, each with a plain Python function that says what it means, written from the language reference."""

import math
from collections import Counter
from fractions import Fraction
from operator import add, eq, floordiv, ge, gt, le, lt, mod, mul, ne, sub

TABLE = {"a": 3, "b": -2, "zero": 0, "xs": (4, 1, 4, 2), "ys": (0, 5), "nothing": ()}
RULES = """
  twice(n): n + n
  ratio(n, d): n / d
  above(n): x for x in xs if a > 5 or x > n
  either(n): n > 0 or b > 0
"""
ARITHMETIC = {"+": add, "-": sub, "*": mul, "//": floordiv, "%": mod, "/": lambda a, b: Fraction(a) / b}
COMPARISONS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
FAULTS = (ZeroDivisionError, ValueError, IndexError)


def longest_run(numbers):
    return max((next(n for n in range(1, 99) if start + n not in numbers) for start in numbers), default=0)


def without(items, unwanted):
    left = list(items)
    for each in unwanted:
        if each in left:
            left.remove(each)
    return tuple(left)


OF_LISTS = {
    "len": len,
    "sum": sum,
    "min": min,
    "max": max,
    "first": lambda items: items[0],
    "top": lambda items: items[-1],
    "longest_run": longest_run,
}
TO_LISTS = {
    "sorted": lambda items: tuple(sorted(items)),
    "reverse": lambda items: items[::-1],
    "distinct": lambda items: tuple(Counter(items)),
    "alike": lambda items: tuple(sorted(map(items.count, set(items)), reverse=True)),
}


def applied(form, function, *parts):
    """A formula whose parts are all worked out first."""
    return form.format(*(text for text, _ in parts)), lambda env: function(*[value(env) for _, value in parts])


class Maker:
    """Each method gives a formula's text, and its meaning as a function of the names' values."""

    def __init__(self, rng):
        self.rng, self.made = rng, 0

    def named(self, names):
        name = self.rng.choice(names)
        return name, lambda env: env[name]

    def number(self, depth, names=()):
        rng, inner = self.rng, (depth - 1, names)
        match rng.randrange(2 if depth <= 0 else 12):
            case 0 if not names or rng.random() < 0.5:
                value = rng.randrange(5)
                return str(value), lambda env: value
            case 0 | 1:
                return self.named([*names, *names, "a", "b", "zero"])
            case 2 | 3 | 4:
                symbol = rng.choice([*ARITHMETIC, "+", "-", "*"])
                return applied(f"({{}} {symbol} {{}})", ARITHMETIC[symbol], self.number(*inner), self.number(*inner))
            case 5 | 6:
                name = rng.choice([*OF_LISTS, "sum", "sum"])
                return applied(f"{name}({{}})", OF_LISTS[name], self.items(*inner))
            case 7:
                (yes, a), (test, holds), (no, b) = self.number(*inner), self.flag(*inner), self.number(*inner)
                return f"({yes} if {test} else {no})", lambda env: a(env) if holds(env) else b(env)
            case 8:
                name, function = rng.choice([("twice", lambda n: 2 * n), ("abs", abs), ("floor", math.floor)])
                return applied(f"{name}({{}})", function, self.number(*inner))
            case 9:
                return applied("ratio({}, {})", ARITHMETIC["/"], self.number(*inner), self.number(*inner))
            case 10:
                (new, value), (text, result) = self.number(*inner), self.number(*inner)
                return f"supposing(b, {new}, {text})", lambda env: result(env | {"b": value(env)})
        name, best = rng.choice([("highest", max), ("lowest", min)])
        text, rows = self.loop(self.number, depth, names, loops=1)
        return f"{name}({text})", lambda env: best(list(rows(env)), key=lambda row: row[0])[1]

    def flag(self, depth, names=()):
        rng, inner = self.rng, (depth - 1, names)
        match rng.randrange(1 if depth <= 0 else 8):
            case 0 | 1:
                symbol = rng.choice(list(COMPARISONS))
                return applied(f"({{}} {symbol} {{}})", COMPARISONS[symbol], self.number(*inner), self.number(*inner))
            case 2 | 3:
                (left, a), (right, b) = self.flag(*inner), self.flag(*inner)
                if rng.random() < 0.4:
                    return f"({left} and {right})", lambda env: a(env) and b(env)
                return f"({left} or {right})", lambda env: a(env) or b(env)
            case 4:
                return applied("(not {})", lambda value: not value, self.flag(*inner))
            case 5:
                return applied("({} in {})", lambda item, items: item in items, self.number(*inner), self.items(*inner))
            case 6:
                text, value = self.number(*inner)
                return f"either({text})", lambda env: value(env) > 0 or env["b"] > 0
        name, function = rng.choice([("any", any), ("all", all)])
        text, rows = self.loop(self.flag, depth, names, loops=1)
        return f"{name}({text})", lambda env: function(row[0] for row in rows(env))

    def items(self, depth, names=()):
        rng, inner = self.rng, (depth - 1, names)
        match rng.randrange(1 if depth <= 0 else 8):
            case 0:
                return self.named(["xs", "xs", "ys", "ys", "nothing"])
            case 1:
                return applied("[{}, {}]", lambda *both: both, self.number(*inner), self.number(*inner))
            case 2:
                symbol, function = rng.choice([("+", add), ("-", without)])
                return applied(f"({{}} {symbol} {{}})", function, self.items(*inner), self.items(*inner))
            case 3 if (name := rng.choice([*TO_LISTS, "above"])) != "above":
                return applied(f"{name}({{}})", TO_LISTS[name], self.items(*inner))
            case 3:
                return applied("above({})", lambda n: tuple(x for x in TABLE["xs"] if x > n), self.number(*inner))
            case 4 | 5:
                text, rows = self.loop(lambda _, names: self.named(names[-1:]), depth, names, loops=1)
            case _:
                text, rows = self.loop(self.number, depth, names, loops=rng.choice([1, 1, 2, 3]))
        return f"({text})", lambda env: tuple(row[0] for row in rows(env))

    def loop(self, make_item, depth, names, loops):
        """The text of `ITEM for ... if ...`, and a function that yields each item with the last variable's value."""
        clauses, text = [], ""
        for _ in range(loops):
            self.made += 1
            name, (source, items) = f"n{self.made}", self.items(depth - 2, names)
            names = (*names, name)
            condition, holds = self.flag(depth - 1, names) if self.rng.random() < 0.6 else ("", lambda env: True)
            text += f" for {name} in {source}" + (condition and f" if {condition}")
            clauses.append((name, items, holds))
        item, value = make_item(depth - 1, names)

        def rows(env, left=clauses):
            if not left:
                yield value(env), env[name]
                return
            own, items, holds = left[0]
            for each in items(env):
                if holds(inside := env | {own: each}):
                    yield from rows(inside, left[1:])

        return item + text, rows
